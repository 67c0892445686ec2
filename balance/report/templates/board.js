// Draws boards, for maps and replays. A game's text only ever goes in as text.
(() => {
  const NARROW = 64; // pixels across a cell, under which a name gives way to a letter and a key
  const LARGEST_RING = 60; // spaces that are drawn round the edge
  const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

  function add(parent, className, text = "", tag = "span") {
    return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
  }

  // Each name gets a letter, its own initial if no other name or piece has that, and keeps it as the board changes.
  function lettering(boards, pieces = []) {
    const letters = new Map(), taken = new Set(pieces.map(piece => piece.label));
    for (const name of boards.flatMap(board => Object.values(board.names))) {
      const free = [...name.toUpperCase(), ...LETTERS].find(c => /\p{L}/u.test(c) && !taken.has(c));
      if (letters.has(name)) continue;
      letters.set(name, free ?? "*");
      taken.add(free);
    }
    return letters;
  }

  // The number of columns, and a function that gives a space's row and column, and whether a wall runs under it.
  function layout(size, ring) {
    if (ring && size >= 4 && size <= LARGEST_RING) {
      const wide = Math.min(10, Math.ceil(size / 4) + 1), tall = Math.ceil(size / 2) + 2 - wide, half = wide + tall - 2;
      const out = number => (number < wide ? [0, number] : [number - wide + 1, wide - 1]);
      const back = ([row, column]) => [tall - 1 - row, wide - 1 - column];
      return [wide, number => [...(number < half ? out(number) : back(out(number - half))), false]];
    }
    const columns = size <= 7 ? size : size <= 18 ? 6 : size <= 42 ? 7 : size <= 64 ? 8 : 10;
    return [columns, number => {
      const row = Math.floor(number / columns), along = number % columns;
      return [row, row % 2 ? columns - 1 - along : along, along < columns - 1 && row < Math.floor((size - 1) / columns)];
    }];
  }

  const marksOn = (board, space) => Object.keys(board.marks ?? {}).filter(name => board.marks[name].includes(space));

  // Returns the cells, by the index of their space.
  function draw(element, board, letters) {
    const size = board.labels.length, [columns, placeOf] = layout(size, board.ring), cells = new Map();
    element.replaceChildren();
    element.dataset.columns = columns;
    element.style.cssText = `grid-template-columns:repeat(${columns},minmax(0,1fr));max-width:${columns * (size <= 18 ? 7 : 5.5)}rem`;
    board.labels.forEach((label, number) => {
      const space = board.first + number, [row, column, wall] = placeOf(number), cell = add(element, "cell", "", "div");
      cell.style.gridArea = `${row + 1}/${column + 1}`;
      cell.classList.toggle("wall", wall);
      cell.dataset.space = space;
      const name = board.names[space], jump = board.leads_to[space];
      const marks = marksOn(board, space), stripe = marks.length && add(cell, "stripe");
      for (const mark of marks) add(stripe, "").style.background = board.colours[mark];
      if (board.ring && size > LARGEST_RING && number === size - 1) cell.dataset.comesRound = "";
      cell.title = [label, ...marks, name, jump && `leads to ${jump.label}`].filter(Boolean).join(", ");
      add(cell, "label", label.replace(/ to .*/, "–"));
      if (name) {
        cell.classList.add("named");
        cell.dataset.name = name;
        add(cell, "mark", letters.get(name));
      }
      if (jump && jump.space !== space) cell.dataset.leadsTo = jump.space;
      if (name || jump) add(cell, "name", name ?? `to ${jump.label}`);
      cells.set(space, cell);
    });
    element.append(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
    return cells;
  }

  // The unit is a cell's width. Rows may differ in height, so the cells are measured.
  function arrows(element) {
    const svg = element.querySelector("svg"), unit = element.clientWidth / element.dataset.columns;
    const centre = cell => [(cell.offsetLeft + cell.offsetWidth / 2) / unit, (cell.offsetTop + cell.offsetHeight / 2) / unit];
    if (!unit) return;
    svg.replaceChildren();
    svg.setAttribute("viewBox", `0 0 ${element.dataset.columns} ${element.clientHeight / unit}`);
    svg.setAttribute("preserveAspectRatio", "none");
    for (const cell of element.querySelectorAll("[data-leads-to]")) {
      const onto = element.querySelector(`[data-space="${cell.dataset.leadsTo}"]`);
      if (onto) arrow(svg, centre(cell), centre(onto));
    }
    const last = element.querySelector("[data-comes-round]");
    if (last) arrow(svg, centre(last), centre(element.firstChild)).classList.add("round");
  }

  // Bowed, so that it is not lost along a row, and short of both centres, where the figures are.
  function arrow(svg, [x0, y0], [x1, y1]) {
    const angle = Math.atan2(y1 - y0, x1 - x0), length = Math.hypot(x1 - x0, y1 - y0);
    const from = (x, y, turn, far) => [x + far * Math.cos(angle + turn), y + far * Math.sin(angle + turn)];
    const tail = from(x0, y0, 0.5, 0.3), tip = from(x1, y1, Math.PI - 0.5, 0.3);
    const bow = from((x0 + x1) / 2, (y0 + y1) / 2, Math.PI / 2, Math.min(0.45, 0.14 + length / 10));
    const barb = turn => from(...tip, Math.PI + turn - 0.2, 0.17);
    const path = svg.appendChild(document.createElementNS(svg.namespaceURI, "path"));
    path.setAttribute("d", `M${tail}Q${bow} ${tip}M${barb(0.5)}L${tip} ${barb(-0.5)}`);
    return path;
  }

  function fit(element) {
    element.classList.toggle("narrow", element.clientWidth / element.dataset.columns < NARROW);
    arrows(element);
    // Only a name that does not fit gets a letter, and only those letters are in the key.
    const keyed = new Set();
    for (const cell of element.querySelectorAll(".named")) {
      const name = cell.querySelector(".name");
      const cut = !name.clientWidth || name.scrollWidth > name.clientWidth || name.scrollHeight > name.clientHeight + 2;
      if (cell.classList.toggle("keyed", cut)) keyed.add(cell.dataset.name);
    }
    for (const entry of element.closest(".viewer, .maps")?.querySelectorAll(".letter") ?? []) {
      entry.hidden = !keyed.has(entry.dataset.name);
    }
  }

  function explain(element, board, letters) {
    const names = [...new Set(Object.values(board.names))];
    const parts = names.map(name => [letters.get(name), name]).sort();
    const jumps = Object.entries(board.leads_to).map(([at, to]) => `${board.labels[at - board.first]} to ${to.label}`);
    element.replaceChildren();
    for (const [letter, name] of parts) add(element, "letter", `${letter}: ${name}. `, "bdi").dataset.name = name;
    if (jumps.length) add(element, "", `Arrows lead from ${jumps.join(", ")}. `);
    if (board.ring) add(element, "", `The board is a ring: after ${board.labels.at(-1)} comes ${board.labels[0]}. `);
    for (const [name, spaces] of Object.entries(board.marks ?? {})) {
      const entry = add(element, "marked-by", "", "bdi"), labels = spaces.map(space => board.labels[space - board.first]);
      add(entry, "swatch").style.background = board.colours[name];
      entry.append(`${name}: ${labels.slice(0, 3).join(", ") || "none here"}${labels.length > 3 ? "…" : "."} `);
    }
    element.closest(".viewer, .maps").querySelectorAll(".board").forEach(fit);
  }

  function maps(figure) {
    const board = JSON.parse(figure.dataset.board), letters = lettering([board]);
    for (const map of figure.querySelectorAll(".map")) {
      const { texts, shades } = JSON.parse(map.dataset.map);
      for (const [space, cell] of draw(map.querySelector(".board"), board, letters)) {
        cell.style.background = `rgb(${[72, 158, 214].map(full => Math.round(255 + (full - 255) * shades[space]))})`;
        add(cell, texts[space] === "0" ? "count none" : "count", texts[space]);
      }
    }
    explain(figure.querySelector(".board-key"), board, letters);
  }

  function replay(game, { boards, pieces }) {
    const find = selector => game.querySelector(selector), all = selector => [...game.querySelectorAll(selector)];
    const scenes = JSON.parse(game.dataset.scenes), letters = lettering(boards, pieces);
    const names = all(".who").map(each => each.textContent), seats = all(".seating li");
    const numbers = step => scenes[step][2].split(" ").filter(Boolean);
    const called = piece => (piece.label ? `${piece.label} (${names[piece.seat]})` : names[piece.seat]);
    const standing = ({ seat, label, space }) => JSON.stringify([seat, label, space]);

    function place(cells, step) {
      const before = numbers(Math.max(step - 1, 0)).map(number => standing(pieces[number])), aside = [], seen = [];
      for (const number of numbers(step)) {
        const piece = pieces[number], cell = cells.get(piece.space);
        // Pieces may look alike, so each of those that stood here before accounts for only one.
        const stood = before.indexOf(standing(piece));
        if (stood >= 0) before.splice(stood, 1);
        if (cell) {
          const token = seats[piece.seat].querySelector(".piece").cloneNode();
          (cell.querySelector(".pieces") ?? add(cell, "pieces")).append(token);
          token.textContent = [...piece.label].slice(0, 2).join("") || seats[piece.seat].dataset.number;
          token.title = [called(piece), piece.status].filter(Boolean).join(", ");
          token.classList.toggle("moved", stood < 0);
          token.classList.toggle("marked", Boolean(piece.status));
          seen.push(`${called(piece)} on ${cell.title}`);
        }
        const state = [!cell && piece.space !== null && `on ${piece.at}`, piece.status].filter(Boolean).join(", ");
        if (state || !cell) aside.push(`${piece.label || names[piece.seat]}: ${state || "off the board"}.`);
      }
      find(".board").setAttribute("aria-label", seen.join("; ") || "No piece is on the board");
      return aside;
    }

    game.addEventListener("step", ({ detail: step }) => {
      const [, board, , caption] = scenes[step];
      const aside = place(draw(find(".board"), boards[board], letters), step);
      explain(find(".board-key"), boards[board], letters);
      find(".aside").replaceChildren();
      [caption, ...aside].filter(Boolean).forEach(part => add(find(".aside"), "", part, "bdi").after("\u2003"));
    });
  }

  const root = document.currentScript.parentElement;
  root.querySelectorAll(".maps").forEach(maps);
  for (const shelf of root.querySelectorAll(".on-a-path")) {
    const shared = JSON.parse(shelf.dataset.shared);
    shelf.querySelectorAll("[data-scenes]").forEach(game => replay(game, shared));
  }
  const watcher = new ResizeObserver(entries => requestAnimationFrame(() => entries.forEach(entry => fit(entry.target))));
  root.querySelectorAll(".board").forEach(board => watcher.observe(board));

  // For the studio, whose board can be edited. Returns the cells.
  globalThis.drawBoard ??= (figure, board) => {
    const element = figure.querySelector(".board"), letters = lettering([board]), cells = draw(element, board, letters);
    explain(figure.querySelector(".board-key"), board, letters);
    watcher.observe(element);
    return cells;
  };
})();
