// A race's board. The report's script draws it; this one lets its squares be changed.
const squares = (() => {
  const box = $("#squares"), figure = $(".maps", box), board = $(".board", box), form = $("#square");
  const pages = $("#pages select"), completions = $("#completions"), { effect, title } = form.elements;
  const MOST_OFFERED = 9;
  let cells = new Map(), chosen = null, current = 0, drag = null;
  const squareAt = ({ clientX, clientY }) => {
    const cell = document.elementFromPoint(clientX, clientY)?.closest("#squares .cell");
    return cell ? +cell.dataset.space : null;
  };

  function draw() {
    const focused = board.contains(document.activeElement), all = state.board.pages, page = Math.max(pages.selectedIndex, 0);
    pages.replaceChildren(...all.map(({ labels }) => new Option(`${labels[0]} to ${labels.at(-1)}`)));
    pages.selectedIndex = Math.min(page, all.length - 1);
    $("#pages").hidden = all.length === 1;
    cells = drawBoard(figure, all[pages.selectedIndex]);
    for (const cell of cells.values()) Object.assign(cell, { role: "button", ariaLabel: `Square ${cell.title}`, tabIndex: -1 });
    if (!cells.has(chosen)) close();
    cells.get(chosen)?.classList.add("chosen");
    go(cells.has(current) ? current : [...cells.keys()][0], focused);
  }

  function go(square, focus = true) {
    cells.get(current)?.setAttribute("tabindex", -1);
    cells.get(current = square).tabIndex = 0;
    if (focus) cells.get(square).focus({ preventScroll: true });
  }

  // Whether the form may be left. What has been typed in it is set first.
  async function settle() {
    const own = state.board?.squares[chosen];
    if (chosen === null || (effect.value === (own?.effect ?? "") && title.value === (own?.name ?? ""))) return true;
    return !await set({ effect: effect.value, name: title.value });
  }

  async function open(square) {
    if (square === chosen) return effect.focus();
    if (!await settle()) return;
    close();
    go(chosen = square, false);
    cells.get(square).classList.add("chosen");
    const own = state.board.squares[square], note = $("#from-sheet");
    [effect.value, title.value, form.hidden] = [own?.effect ?? "", own?.name ?? "", false];
    $("h3", form).textContent = `Square ${square}`;
    note.hidden = !state.board.sheet;
    note.textContent = `A change copies all the squares into the scenario, which then no longer reads ${state.board.sheet}.`;
    offer("");
    effect.focus();
    effect.select();
    form.scrollIntoView({ block: "nearest" });
  }

  function close(refocus = false) {
    if (refocus && chosen !== null) go(chosen);
    if (refusal.beside === form) refuse("");
    cells.get(chosen)?.classList.remove("chosen");
    [chosen, form.hidden] = [null, true];
  }

  function offer(typed) {
    const words = typed.toLowerCase().match(/\p{L}+/gu) ?? [];
    const fitting = state.board.effects.filter(each => words.every(word => each.toLowerCase().includes(word)));
    completions.replaceChildren(...fitting.slice(0, MOST_OFFERED).map(each => (
      Object.assign(document.createElement("button"), { type: "button", textContent: each }))));
  }

  async function set(values) {
    const error = await server.send("square", { square: chosen, ...values });
    if (!error) close(true);
    refuse(error, form);
    return error;
  }

  form.addEventListener("submit", event => { event.preventDefault(); set({ effect: effect.value, name: title.value }); });
  form.elements.clear.addEventListener("click", () => set({ effect: "", name: "" }));
  form.elements.cancel.addEventListener("click", () => close(true));
  form.addEventListener("keydown", ({ key }) => key === "Escape" && close(true));
  effect.addEventListener("input", () => offer(effect.value));
  completions.addEventListener("click", ({ target }) => {
    if (target === completions) return;
    effect.value = target.textContent;
    effect.focus();
    const number = /\d+/.exec(effect.value);  // which is likely to be typed over
    if (number) effect.setSelectionRange(number.index, number.index + number[0].length);
  });
  pages.addEventListener("change", draw);

  board.addEventListener("keydown", event => {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (event.key === "Enter" || event.key === " ") open(current);
    else if (step) {
      const place = cell => [+cell.style.gridColumnStart, +cell.style.gridRowStart], [x, y] = place(cells.get(current));
      const far = cell => { const [a, b] = place(cell); return (step[0] ? b === y : a === x) ? (a - x) * step[0] + (b - y) * step[1] : 0; };
      const [next] = [...cells].filter(([, cell]) => far(cell) > 0).sort(([, a], [, b]) => far(a) - far(b));
      if (next) go(next[0]);
    } else return;
    event.preventDefault();
  });

  function showDrag(target) {
    for (const [square, cell] of cells) cell.classList.toggle("dragged", drag !== null && [drag, target].includes(square));
  }
  board.addEventListener("pointerdown", event => {
    if (event.button || (drag = squareAt(event)) === null) return;
    board.setPointerCapture(event.pointerId);
  });
  board.addEventListener("pointermove", event => drag !== null && showDrag(squareAt(event)));
  board.addEventListener("pointercancel", () => showDrag(drag = null));
  board.addEventListener("pointerup", async event => {
    const square = drag, target = squareAt(event);
    showDrag(drag = null);
    if (square === null || target === null) return;
    if (square === target) return setTimeout(open, 0, square);  // after the click has moved the focus
    if (!await settle()) return;
    close();
    refuse(await server.send("jump", { square, target }), board);
  });
  // A screen reader clicks without a pointer.
  board.addEventListener("click", ({ detail, target }) => !detail && target.closest(".cell") && open(+target.closest(".cell").dataset.space));

  return {
    settle,
    close,
    render(news) {
      if (!("board" in news)) return;
      box.hidden = !state.board;
      const { activeElement } = document, top = activeElement.getBoundingClientRect().top;
      if (state.board) draw(); else close();
      // A slider that changes the board's size must stay under the pointer.
      if (activeElement.closest("#controls")) $("#side").scrollTop += activeElement.getBoundingClientRect().top - top;
    },
  };
})();
