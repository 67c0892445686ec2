// Draws the grids and zones of a replay. A game's text only ever goes in as text.
(() => {
  const LONG = 15; // runs. A zone that ever has more is folded
  const HEAD = 5, TAIL = 2; // the runs that then show at its ends, since either may be its top
  const ROW = Math.sqrt(3) / 2; // from one row of hexagons to the next. The unit is a cell's width
  const HEXAGON = "m0-.577l.5.289v.577l-.5.289l-.5-.289v-.577z", SQUARE = "m-.5-.5h1v1h-1z";

  const split = text => text.split(/\s+/).filter(Boolean);
  const sum = numbers => numbers.reduce((total, each) => total + each, 0);

  function add(parent, className, text = "", tag = "span") {
    return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
  }

  function shape(parent, tag, attributes = {}, text = "") {
    const element = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.textContent = text;
    return element;
  }

  function unpack(shared) {
    const rows = shared.rows.map(row => split(row.cells).map((cell, n) => ({ seat: cell - 1, label: row.labels[n] ?? "" })));
    const run = ([card, count = 1]) => ({ card: shared.cards[card], count: +count });
    const zones = shared.zones.map(zone => ({ ...zone, runs: split(zone.cards).map(each => run(each.split("x"))) }));
    const long = new Set(zones.filter(zone => zone.runs.length > LONG).map(zone => zone.name));
    return {
      grids: shared.grids.map(grid => ({ ...grid, rows: split(grid.rows).map(row => rows[row]) })),
      zones: zones.map(zone => ({ ...zone, long: long.has(zone.name) })),
    };
  }

  // The same part a step earlier: the one of its name and owner or, if there are several, the one in its place.
  function earlier(part, parts, before) {
    const alike = each => each.name === part.name && each.seat === part.seat;
    return before.filter(alike)[parts.filter(alike).indexOf(part)];
  }

  // Grids

  function drawGrid(figure, grid, was, seats) {
    const { rows, hexes } = grid, columns = rows[0].length;
    const width = columns + (hexes ? (rows.length - 1) / 2 : 0), height = hexes ? (rows.length - 1) * ROW + 1 / ROW : rows.length;
    figure.replaceChildren();
    figure.style.width = `${Math.min(width * 3.5, Math.max(width * 1.4, (22 * width) / height))}rem`;
    if (grid.name) add(figure, "", grid.name, "figcaption");
    const svg = shape(figure, "svg", { viewBox: `-.05 -.05 ${width + 0.1} ${height + 0.1}`, role: "img" });
    const lines = shape(svg, "path", { class: "lines" }), outlines = [], told = [];
    rows.forEach((cells, row) => {
      const seen = cells.flatMap((cell, column) => {
        const x = column + 0.5 + (hexes ? row / 2 : 0), y = hexes ? row * ROW + 0.5 / ROW : row + 0.5;
        const old = was?.rows[row]?.[column] ?? cell, changed = old.seat !== cell.seat || old.label !== cell.label;
        outlines.push(`M${x} ${y}${hexes ? HEXAGON : SQUARE}`);
        if (cell.seat < 0 && !cell.label && !changed) return [];
        const spot = shape(svg, "g", { transform: `translate(${x} ${y})`, "data-at": [row, column] });
        const what = [seats[cell.seat]?.name, cell.label].filter(Boolean).join(" ") || "empty";
        shape(spot, "title", {}, `Row ${row + 1}, column ${column + 1}: ${what}`);
        drawCell(spot, cell, seats[cell.seat], hexes, changed && (cell.seat < 0 && old.seat >= 0 ? "vacated" : "fresh"));
        return [`column ${column + 1} ${what}${changed ? " (changed)" : ""}`];
      });
      if (seen.length) told.push(`Row ${row + 1}: ${seen.join(", ")}.`);
    });
    lines.setAttribute("d", outlines.join(""));
    const size = `${grid.name || "A board"} of ${rows.length} rows of ${columns} ${hexes ? "hexagons" : "squares"}.`;
    svg.setAttribute("aria-label", `${size} ${told.join(" ") || "It is empty."}`);
  }

  function drawCell(spot, { label }, seat, hexes, change) {
    const half = seat?.square ? (hexes ? 0.29 : 0.33) : 0.35, text = label || seat?.number || "";
    const outline = (half, more) =>
      shape(spot, "rect", { x: -half, y: -half, width: 2 * half, height: 2 * half, rx: seat?.square ? half - 0.2 : half, ...more });
    if (change) outline(change === "vacated" ? half : half + 0.08, { class: change });
    if (seat) outline(half, { fill: seat.colour, class: "token" });
    // Scaled, since a browser may not allow so small a font.
    const size = Math.min(0.38, (seat ? 0.9 : 1.35) / [...text].length);
    if (text) shape(spot, "text", { transform: `scale(${size / 16})`, ...(seat && { fill: seat.ink }) }, text);
  }

  // Zones

  const unkept = zone => zone.size - sum(zone.runs.map(run => run.count));

  // Whether each run holds a card that was not here before. Like cards are matched from the end that has not changed.
  function arrivals({ runs }, was) {
    if (!was || unkept(was)) return [];
    const left = new Map(), fresh = [];
    const agreeing = (a, b) => a.filter((run, n) => run.card === b[n]?.card).length;
    for (const { card, count } of was.runs) left.set(card, (left.get(card) ?? 0) + count);
    const order = [...runs.keys()];
    if (agreeing([...runs].reverse(), [...was.runs].reverse()) > agreeing(runs, was.runs)) order.reverse();
    for (const n of order) {
      const { card, count } = runs[n], had = left.get(card) ?? 0;
      fresh[n] = count > had;
      left.set(card, Math.max(0, had - count));
    }
    return fresh;
  }

  // A long zone stays folded as it shrinks, or it would take most room when it is half gone.
  const folds = zone => zone.long && zone.runs.length > HEAD + TAIL + 1;

  // The runs that are out of sight, from the first until the second.
  function folded(zone, open) {
    const all = zone.runs.length;
    return open || !folds(zone) ? [all, all] : [HEAD, unkept(zone) ? all : all - TAIL];
  }

  function mark(element, fresh, said) {
    if (element.classList.toggle("fresh", Boolean(fresh))) add(element, "spoken", ` (${said})`);
  }

  function drawZone(element, zone, was, open) {
    const title = add(element, "zone-name", "", "div"), list = add(element, "cards", "", "ul");
    const fresh = arrivals(zone, was), [from, until] = folded(zone, open);
    add(title, "", zone.name, "bdi");
    add(title, "", [zone.size > 1 && zone.size.toLocaleString("en"), zone.hidden && "hidden"].filter(Boolean).join(" · "), "small");
    title.classList.toggle("foldable", folds(zone));
    list.classList.toggle("concealed", zone.hidden);
    list.setAttribute("aria-label", zone.name);
    function drawRun({ card, count }, n) {
      const chip = add(list, "card", "", "li");
      add(chip, "", card.name, "bdi");
      if (count > 1) add(chip, "times", ` ×${count}`);
      if (card.note) add(chip, "", card.note, "small");
      if (card.details) chip.title = card.details;
      mark(chip, fresh[n], "new");
    }
    zone.runs.slice(0, from).forEach(drawRun);
    const more = sum(zone.runs.slice(from, until).map(run => run.count)) + unkept(zone);
    if (more) mark(add(list, "more", `${more.toLocaleString("en")} more`, "li"), fresh.slice(from, until).includes(true), "some new");
    zone.runs.slice(until).forEach((run, n) => drawRun(run, until + n));
    if (!zone.size) add(list, "none", "empty", "li");
  }

  function drawNumbers(element, zones, was) {
    for (const zone of zones) {
      const counter = add(element, zone.hidden ? "counter concealed" : "counter");
      add(counter, "", zone.name, "bdi");
      mark(add(counter, "", zone.number, "b"), (was(zone)?.number ?? zone.number) !== zone.number, "changed");
      if (zone.hidden) add(counter, "", "hidden", "small");
    }
  }

  // Roughly how much room a folded zone takes, in letters.
  function bulk(zone) {
    const [from, until] = folded(zone, false), runs = [...zone.runs.slice(0, from), ...zone.runs.slice(until)];
    const each = ({ card, count }) => (Math.max(card.name.length + 3 * (count > 1), card.note.length) + 3) * (card.note ? 1.6 : 1);
    return zone.name.length + zone.number.length + sum(runs.map(each)) + 10 * (until > from);
  }

  // A box that keeps its size through a game, because the bulkiest things that it will hold lie in it unseen.
  function steady(parent, className, contents, measure, draw) {
    const box = add(parent, `steady ${className}`, "", "div"), sized = [...new Set(contents)].map(each => [measure(each), each]);
    for (const [, each] of sized.sort(([a], [b]) => b - a).slice(0, 4)) draw(add(box, "ghost", "", "div"), each);
    return add(box, "live", "", "div");
  }

  // These lay out a part of the table for all of a game's steps, and return the function that shows one of them.

  function zoneBox(parent, steps) {
    const live = steady(parent, "zone", steps.filter(Boolean), bulk, drawZone);
    const button = add(live.parentElement, "unfold", "", "button");
    let open = false, shown = [];
    function show(zone, was) {
      shown = [zone, was];
      live.replaceChildren();
      if (zone) drawZone(live, zone, was, open);
      const short = !zone || !folds(zone);
      if (short && document.activeElement === button) parent.closest(".viewer").focus({ preventScroll: true });
      Object.assign(button, { hidden: short, textContent: open ? "Fold" : "Show all", ariaExpanded: open });
      button.ariaLabel = `${button.textContent}: ${zone?.name ?? ""}`;
    }
    button.addEventListener("click", () => { open = !open; show(...shown); });
    return (step, was) => show(steps[step], steps[step] && was(steps[step]));
  }

  function area(parent, steps) {
    const numbers = steps.map(zones => zones.filter(zone => zone.number)), piles = steps.map(zones => zones.filter(zone => !zone.number));
    const counters = numbers.some(zones => zones.length) &&
      steady(parent, "counters", numbers, zones => sum(zones.map(bulk)), (ghost, zones) => drawNumbers(ghost, zones, () => null));
    const boxes = Array.from({ length: Math.max(...piles.map(zones => zones.length)) }, (_, n) => zoneBox(parent, piles.map(zones => zones[n])));
    return step => {
      const was = zone => earlier(zone, steps[step], steps[Math.max(step - 1, 0)]);
      if (counters) {
        counters.replaceChildren();
        drawNumbers(counters, numbers[step], was);
      }
      boxes.forEach(show => show(step, was));
    };
  }

  function boards(parent, steps, seats) {
    const figures = Array.from({ length: Math.max(...steps.map(grids => grids.length)) }, () => add(parent, "grid", "", "figure"));
    return step => figures.forEach((figure, n) => {
      const grid = steps[step][n];
      if (grid) drawGrid(figure, grid, earlier(grid, steps[step], steps[Math.max(step - 1, 0)]), seats);
      else figure.replaceChildren();
    });
  }

  function caption(parent, steps) {
    const write = (element, text) => { element.textContent = text; };
    const live = steady(parent, "table-caption", steps, text => text.length, write);
    return step => write(live, steps[step]);
  }

  function replay(game, shared) {
    const scenes = JSON.parse(game.dataset.scenes), table = game.querySelector(".tabletop");
    const grids = scenes.map(scene => split(scene[1]).map(number => shared.grids[number]));
    // Copied, so that two zones that are just alike can be told apart.
    const zones = scenes.map(scene => split(scene[2]).map((number, n, all) => (all.indexOf(number) < n ? { ...shared.zones[number] } : shared.zones[number])));
    const at = seat => zones.map(all => all.filter(zone => zone.seat === seat)), captions = scenes.map(scene => scene[3]);
    const seats = [...game.querySelectorAll(".seating li")].map(item => {
      const { style, classList } = item.querySelector(".piece"), name = item.querySelector(".who").textContent;
      return { item, name, number: item.dataset.number, colour: style.backgroundColor, ink: style.color, square: classList.contains("square") };
    });
    const group = (parent, className, ariaLabel) => Object.assign(add(parent, className, "", "div"), { role: "group", ariaLabel });
    const parts = [];
    if (captions.some(Boolean)) parts.push(caption(table, captions));
    parts.push(boards(table, grids, seats));
    if (zones.flat().length) {
      const beside = add(table, "areas", "", "div");
      if (at(null).flat().length) parts.push(area(group(beside, "area middle", "The middle of the table"), at(null)));
      if (zones.flat().some(zone => zone.seat !== null)) {
        const panels = add(beside, "seats", "", "div");
        seats.forEach((seat, number) => {
          const panel = group(panels, "area seat", seat.name);
          panel.style.borderTopColor = seat.colour;
          add(panel, "seat-name", "", "div").append(...seat.item.cloneNode(true).childNodes);
          parts.push(area(panel, at(number)));
        });
      }
    }
    const leaves = (grid, was) => was?.rows.some((cells, row) => cells.some((cell, n) => cell.seat >= 0 && grid.rows[row]?.[n]?.seat < 0));
    game.querySelector("[data-for=vacated]").hidden = !grids.some((all, step) => all.some((grid, n) => leaves(grid, grids[step - 1]?.[n])));
    game.querySelector("[data-for=hidden]").hidden = !zones.flat().some(zone => zone.hidden);
    game.addEventListener("step", ({ detail: step }) => parts.forEach(show => show(step)));
  }

  for (const shelf of document.querySelectorAll(".on-a-table")) {
    const shared = unpack(JSON.parse(shelf.dataset.shared));
    shelf.querySelectorAll("[data-scenes]").forEach(game => replay(game, shared));
  }
})();
