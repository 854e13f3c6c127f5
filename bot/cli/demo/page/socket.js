// Requests and replies both keep their order.
const socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
const opened = new Promise((resolve) => socket.addEventListener("open", resolve));

export function ask(request) {
  opened.then(() => socket.send(JSON.stringify(request)));
}

export function listen(onReply, onClose) {
  let shown = Promise.resolve();
  socket.addEventListener("message", ({ data }) => {
    shown = shown.then(() => onReply(JSON.parse(data))).catch(reportError);
  });
  socket.addEventListener("close", onClose);
}
