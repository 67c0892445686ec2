// The page's side of the conversation: commands go up one at a time, and the parts that have changed come down.
const state = {};
const server = (() => {
  const queue = [], token = location.search;
  let sending = false, awaited = 0;

  async function drain() {
    sending = true;
    while (queue.length) {
      const { name, values, resolve } = queue.shift();
      let reply;
      try {
        const response = await fetch(`do/${name}${token}`, { method: "POST", body: JSON.stringify(values) });
        reply = response.status === 413 ? { error: "This is too large. A scenario has at most 1 MB." } : await response.json();
      } catch {
        reply = { error: "The studio did not answer." };
      }
      awaited = reply.revision ?? awaited;
      resolve(reply.error ?? "");
    }
    sending = false;
    setTimeout(() => render({}));
  }

  return {
    token,
    // Whether the page has done something that `state` does not show yet.
    get behind() { return sending || state.draft?.revision < awaited; },

    // Gives the error, or nothing. A command that is still waiting gives way to a later one of the same gesture.
    send(name, values = {}) {
      if (!["open", "new", "close"].includes(name)) values = { file: state.draft.file, ...values };
      // It must not wait behind a change whose Python hangs.
      if (name === "stop") return fetch(`do/stop${token}`, { method: "POST", body: JSON.stringify(values) }).then(() => "");
      if (values.gesture && queue.at(-1)?.values.gesture === values.gesture) queue.pop().resolve("");
      return new Promise(resolve => {
        queue.push({ name, values, resolve });
        if (!sending) drain();
      });
    },

    listen() {
      const events = new EventSource(`events${token}`);
      events.onmessage = ({ data }) => {
        const news = JSON.parse(data);
        Object.assign(state, news);
        $("#lost").hidden = true;
        render(news);
      };
      events.onerror = () => { $("#lost").hidden = false; };
    },
  };
})();

const newGesture = () => String(Math.random());

// One at a time, beside whatever was refused.
const refusal = Object.assign(document.createElement("p"), { className: "warning refusal", role: "alert" });
function refuse(error, beside) {
  refusal.remove();
  refusal.textContent = error;
  refusal.beside = error ? beside : null;
  placeRefusal();
  if (error) refusal.scrollIntoView({ block: "nearest" });
}
function placeRefusal() {
  if (refusal.beside?.isConnected && !refusal.isConnected) refusal.beside.after(refusal);
}
