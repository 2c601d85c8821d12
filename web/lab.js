// Runs each <svm-lab> of a page on the page's Python, and keeps its state in the address.

import { mount } from "../svm_lesson/labs/lab.js";
import { Python } from "./python.js";

// Safari refuses a page that changes its address too often.
const ADDRESS_DELAY_MS = 400;
const BROKEN = "The lab met an error in Python. Reload the page to go on from its last picture.";

// The exercises have another Python, so that stopping an endless loop costs no lab its points.
const python = new Python(["contourpy"]);
let count = 0;

class Lab extends HTMLElement {
  #afterAnswer;
  #timer;

  connectedCallback() {
    if (this.form) return;
    this.number = ++count;
    this.form = this.querySelector("form");
    this.problem = this.querySelector(".svm-problem");
    this.card = mount(this.form, (events) => this.#send(events));
    const [copy, status] = this.querySelector(".svm-share").children;
    this.status = status;
    copy.onclick = () => {
      if (this.form.ariaBusy === "true") this.#afterAnswer = () => this.#copy();
      else this.#copy();
    };
  }

  // The reader has gone to another address, which the last move must not overwrite.
  leaveAddress() {
    clearTimeout(this.#timer);
  }

  open(link) {
    this.classList.add("svm-opening");
    this.card.post({ type: "open", link });
    this.scrollIntoView({ behavior: "instant" });
  }

  async #send(events) {
    this.bar ??= this.form.appendChild(python.progressBar());
    this.status.textContent = "";
    clearTimeout(this.#timer);
    let frame;
    try {
      const request = [this.number, this.dataset.name, events];
      frame = await python.call("svm_lesson.labs.live.page:answer", request);
    } catch (error) {
      this.problem.textContent = BROKEN;
      throw error;
    }
    this.dataset.link = frame.link;
    if ("problem" in frame) {
      this.problem.textContent = frame.problem;
      this.classList.remove("svm-opening");
    } else {
      this.#timer = setTimeout(() => this.#writeAddress(), ADDRESS_DELAY_MS);
    }
    this.card.show(frame);
    if (this.form.ariaBusy === "false") {
      this.#afterAnswer?.();
      this.#afterAnswer = null;
    }
  }

  #writeAddress() {
    clearTimeout(this.#timer);
    history.replaceState(history.state, "", `#${this.dataset.link}`);
  }

  async #copy() {
    this.#writeAddress();
    try {
      await navigator.clipboard.writeText(location.href);
      this.status.textContent = "Copied. The link opens this lab as it is now.";
    } catch {
      this.status.textContent = "The browser would not copy. The link is in its address bar.";
    }
  }
}

// A link for a lab that is not here goes to the first, which says so.
function openLink() {
  const labs = [...document.querySelectorAll("svm-lab")];
  for (const lab of labs) lab.leaveAddress();
  const link = location.hash.slice(1);
  const fields = new URLSearchParams(link);
  if (!link.includes("=") || !["lab", "points", "v"].some((key) => fields.has(key))) return;
  (labs.find((lab) => lab.dataset.name === fields.get("lab")) ?? labs[0]).open(link);
}

customElements.define("svm-lab", Lab);
addEventListener("hashchange", openLink);
openLink();
