// Passes a lab's events to Python, and shows the frames that come back. It computes nothing.
const PATIENCE_MS = 3000;

// Wakes the card `form`. `send` takes a list of events, and each list is answered by one call of
// `show`, with a frame. `post` adds an event. Where a list can be lost, give `patience` in
// milliseconds: after so long a silence, the next list is sent all the same.
export function mount(form, send, patience = Infinity) {
  const readout = form.querySelector(".svm-readout");
  const shown = {};
  let queue = [];
  let sentAt, width;

  function flush() {
    form.ariaBusy = "true";
    sentAt = Date.now();
    send(queue);
    queue = [];
  }

  // One list is on its way at a time, and of a run of moves only the last waits for its turn.
  // So the picture never falls behind the hand.
  function post(event) {
    const last = queue.at(-1);
    const replaces = ["set", "move"].includes(event.type) && last?.type === event.type;
    if (replaces && last.control === event.control) queue.pop();
    queue.push(event);
    if (form.ariaBusy !== "true" || Date.now() - sentAt > patience) flush();
  }

  function show({ parts, positions, unused }) {
    // The readout keeps the most room that it has needed, so that what is below it stays put.
    readout.style.minHeight = width === form.clientWidth ? `${readout.offsetHeight}px` : "";
    width = form.clientWidth;
    for (const part of form.querySelectorAll("[data-part]")) {
      const name = part.dataset.part;
      if (shown[name] !== parts[name]) part.innerHTML = shown[name] = parts[name];
    }
    // While events wait, the controls are ahead of this frame.
    if (queue.length) return flush();
    form.ariaBusy = "false";
    for (const [name, position] of Object.entries(positions)) {
      const control = form.elements.namedItem(name);
      control.value = position;
      control.disabled = unused.includes(name);
    }
    form.querySelectorAll("select, [type=range]").forEach(writeValue);
  }

  listenToControls(form, post);
  const board = form.querySelector(".svm-board");
  if (board) listenToBoard(board, post);
  // JupyterLab would take the arrow keys and Enter for its own commands.
  for (const field of form.querySelectorAll("input, select, button, [tabindex]")) {
    field.dataset.lmSuppressShortcuts = true;
  }
  form.ariaBusy = "false";
  return { show, post };
}

function writeValue(field) {
  const name = field.options?.[field.value].text ?? JSON.parse(field.dataset.names)[field.value];
  if (field.type === "range") field.setAttribute("aria-valuetext", name);
  field.previousElementSibling.textContent = name;
}

function listenToControls(form, post) {
  form.querySelectorAll("[type=range]").forEach(writeValue);
  form.onsubmit = (event) => event.preventDefault();
  form.oninput = ({ target }) => {
    if (target.type === "range") writeValue(target);
    post({ type: "set", control: target.name, position: Number(target.value) });
  };
  for (const button of form.querySelectorAll("button[name]")) {
    button.onclick = () => post({ type: button.name, control: button.value });
  }
}

function listenToBoard(board, post) {
  const keys = JSON.parse(board.dataset.keys);
  let held, typed;
  Object.assign(board, { role: "application", tabIndex: 0, ariaLabel: board.dataset.help });

  function postPointer(type, { clientX, clientY }) {
    const { left, top, width, height } = board.getBoundingClientRect();
    post({ type, at: [(clientX - left) / width, (clientY - top) / height] });
  }

  board.onpointerdown = (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    // A finger that is not on a handle may be about to scroll. It presses only if it taps.
    held = event.pointerType === "mouse" || event.target.matches(".svm-handle");
    board.setPointerCapture(event.pointerId);
    if (held) postPointer("press", event);
  };
  // A browser holds a pointermove back until its next frame, and Python could be at work by then.
  const move = "onpointerrawupdate" in board ? "pointerrawupdate" : "pointermove";
  board.addEventListener(move, (event) => {
    if (held && event.isPrimary) postPointer("move", event);
  });
  board.onpointerup = (event) => {
    if (held || !event.isPrimary || !board.hasPointerCapture(event.pointerId)) return;
    held = true;
    postPointer("press", event);
  };
  board.onlostpointercapture = (event) => {
    if (!held || !event.isPrimary) return;
    held = false;
    post({ type: "release" });
  };
  board.onblur = () => {
    if (typed) post({ type: "release" });
    typed = false;
  };
  board.onkeydown = (event) => {
    const key = keys.find((key) => key.toLowerCase() === event.key.toLowerCase());
    if (!key || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    typed = true;
    post({ type: "key", key });
  };
}

// The entry point that anywidget calls.
export default {
  render({ model, el }) {
    el.innerHTML = model.get("card");
    const notice = el.querySelector(".svm-waiting");
    let timer;

    function send(events) {
      clearTimeout(timer);
      timer = setTimeout(() => (notice.hidden = false), PATIENCE_MS);
      model.send({ events });
    }

    const { show } = mount(el.querySelector("form"), send, PATIENCE_MS);

    function showFrame() {
      clearTimeout(timer);
      notice.hidden = true;
      show(model.get("frame"));
    }

    model.on("change:frame", showFrame);
    showFrame();
  },
};
