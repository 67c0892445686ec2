// Steps through replays. The script that draws a position runs before this one, and listens for "step".
document.querySelectorAll("[data-scenes]").forEach(game => {
  const find = selector => game.querySelector(selector), all = selector => [...game.querySelectorAll(selector)];
  const rounds = JSON.parse(game.dataset.scenes).map(([round]) => round), last = rounds.length - 1;
  const moves = all(".moves span"), list = find(".moves"), slider = find("input"), buttons = all("[data-go]");
  let now = 0;

  // Scrolls the list alone, since scrollIntoView would also move the page away from the board.
  function follow() {
    const { offsetTop: top, offsetHeight: height } = moves[now];
    if (top < list.scrollTop || top + height > list.scrollTop + list.clientHeight) {
      list.scrollTop = top - (list.clientHeight - height) / 2;
    }
  }

  function show(step) {
    moves[now].removeAttribute("aria-current");
    slider.value = now = Math.max(0, Math.min(step, last));
    game.dispatchEvent(new CustomEvent("step", { detail: now }));
    find(".when").textContent = `${rounds[now] ? `Round ${rounds[now]}, step` : "Step"} ${now} of ${last}`;
    find(".told").textContent = moves[now].textContent;
    moves[now].setAttribute("aria-current", "step");
    follow();
    // Not `disabled`, which would drop the keyboard's focus.
    for (const button of buttons) button.setAttribute("aria-disabled", goals[button.dataset.go]() === now);
  }

  const goals = { start: () => 0, back: () => Math.max(now - 1, 0), next: () => Math.min(now + 1, last), end: () => last };
  const keys = { Home: "start", ArrowLeft: "back", ArrowRight: "next", End: "end" };
  for (const button of buttons) button.addEventListener("click", () => show(goals[button.dataset.go]()));
  slider.addEventListener("input", () => show(+slider.value));
  moves.forEach((move, step) => move.addEventListener("click", () => show(step)));
  find("details").addEventListener("toggle", follow);
  game.addEventListener("keydown", event => {
    if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(goals[keys[event.key]]());
  });
  // Paper gets the final position.
  let left = 0;
  game.addEventListener("beforeprint", () => { left = now; show(last); });
  game.addEventListener("afterprint", () => show(left));
  find(".viewer").hidden = false;
  show(0);
});
// The window must not hold on to a replay that the studio has replaced.
onbeforeprint = onafterprint = ({ type }) => {
  document.querySelectorAll("[data-scenes]").forEach(game => game.dispatchEvent(new Event(type)));
};
