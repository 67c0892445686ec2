// Sliders, switches, lists and fields. Each names the setting that it changes in data-path.
const controls = (() => {
  const box = $("#controls");
  let gesture = newGesture(), dragged = null, last = null, typedIn = null, stale = false;

  function valueOf(input) {
    if (input.type === "checkbox") return String(input.checked);
    return input.value ? input.value + (input.dataset.unit ?? "") : input.dataset.blank ?? "";
  }

  async function change(input) {
    last = input;
    stale = true;
    const error = await server.send("change", { path: input.dataset.path, value: valueOf(input), gesture });
    if (!error && typedIn?.sent === typedIn?.value) typedIn = null;
    refuse(error, input.closest(".field, .cards"));
  }

  box.addEventListener("focusin", () => { if (!dragged) gesture = newGesture(); });
  box.addEventListener("pointerdown", ({ target }) => {
    if (target.type === "range") [dragged, gesture] = [target, newGesture()];
  });
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, () => { if (dragged) { dragged = null; stale = true; render({}); } });
  }
  box.addEventListener("input", ({ target }) => {
    if (!target.dataset.path) return;
    if (target.type === "range") {
      target.nextElementSibling.value = target.value;
      change(target);
    } else if (["text", "number"].includes(target.type) && typedIn !== target) {
      refuse("");
      typedIn = target;
    }
  });
  box.addEventListener("change", ({ target }) => {
    if (!target.dataset.path || target.type === "range") return;
    if (target.validity.badInput) return refuse("That is not a number.", target.closest(".field, .cards"));
    [gesture, target.sent] = [newGesture(), target.value];
    change(target);
  });
  // What was typed and refused stays to be mended, until Escape or another change.
  function letGo() { typedIn = null; stale = true; setTimeout(() => render({})); }
  box.addEventListener("focusout", ({ target }) => target === typedIn && target.value === target.defaultValue && letGo());
  box.addEventListener("keydown", ({ key, target }) => {
    if (key === "Escape" && target === typedIn) { target.value = target.defaultValue; refuse(""); letGo(); }
  });
  box.addEventListener("submit", async event => {
    event.preventDefault();
    const form = event.target, name = $("input", form).value.trim();
    const error = await server.send("change", { path: `${form.dataset.adds}.${name}`, value: "{}" });
    if (!error) form.reset();
    refuse(error, form.closest(".field"));
  });

  return {
    render(news) {
      if (!("controls" in news) && !(stale && !server.behind)) return;
      const moving = dragged ?? (server.behind ? last : null);
      stale = server.behind;
      morph(box, state.controls, input => input === typedIn || (moving && input.dataset.path === moving.dataset.path));
    },
  };
})();
