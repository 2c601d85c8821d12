// The bar that shows Python loading, and the message when that fails.

const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

function message({ state, downloaded }) {
  if (state === "downloading") return "Downloading Python…";
  if (state === "starting") return "Starting Python…";
  if (state !== "failed") return "";
  if (location.protocol === "file:") return "Python needs the site to be served: run make serve.";
  if (downloaded) return "Python could not start. It needs a recent browser, and free memory.";
  return "The download of Python failed. Check your connection.";
}

export function progressBar(python) {
  const element = document.createElement("div");
  element.className = "svm-python";
  element.innerHTML = `<span role="status"></span>
    <progress aria-label="Loading Python"></progress>
    <span aria-hidden="true"></span>
    <button type="button">Try again</button>`;
  const [words, bar, amount, again] = element.children;
  again.onclick = () => {
    // The button is about to go, and the focus would go with it.
    element.tabIndex = -1;
    element.focus();
    python.start();
  };

  function show() {
    const { state, received, total } = python;
    const counting = state === "downloading" && total > 0;
    element.dataset.state = state;
    if (words.textContent !== message(python)) words.textContent = message(python);
    bar.hidden = state !== "downloading" && state !== "starting";
    if (counting) bar.value = received / total;
    else bar.removeAttribute("value");
    amount.textContent = counting ? `${megabytes(received)} of ${megabytes(total)} MB` : "";
    again.hidden = state !== "failed";
  }
  python.addEventListener("change", show);
  show();
  return element;
}
