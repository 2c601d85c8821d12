// Shows the states that Python drew. It swaps pieces of text, and computes nothing.
customElements.get("svm-figure") ?? customElements.define("svm-figure", class extends HTMLElement {
  async connectedCallback() {
    if (this.states) return;
    if (document.readyState === "loading") {
      await new Promise((parsed) => addEventListener("DOMContentLoaded", parsed));
    }
    const bytes = Uint8Array.from(atob(this.dataset.states), (letter) => letter.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    this.states = await new Response(unpacked).json();

    this.querySelector(".svm-controls").innerHTML = this.states.controls;
    this.sliders = [...this.querySelectorAll("input")];
    this.plots = [...this.querySelectorAll(".svm-plot")];
    this.states.handles.forEach((handle) => this.addHandle(handle));
    for (const control of this.querySelectorAll(".svm-control")) {
      const [button, slider] = control.querySelectorAll("button, input");
      slider.oninput = () => (this.pause(), this.show());
      button.onclick = () => (this.playing === button ? this.pause() : this.play(button, slider));
    }
    this.show();
    this.reserveRoom();
  }

  disconnectedCallback() {
    this.pause();
  }

  show() {
    this.frame = 0;
    this.sliders.forEach((slider, i) => {
      const names = this.states.names[i];
      this.frame = this.frame * names.length + slider.valueAsNumber;
      slider.setAttribute("aria-valuetext", names[slider.value]);
      slider.previousElementSibling.textContent = names[slider.value];
    });
    const { frames, fragments, handles } = this.states;
    const parts = frames[this.frame].map((part) => part.map((k) => fragments[k]).join(""));
    this.querySelector(".svm-readout").innerHTML = parts.pop();
    this.plots.forEach((plot, i) => (plot.firstChild.outerHTML = parts[i]));
    for (const { element, places } of handles) {
      [element.style.left, element.style.top] = places[this.frame].map((percent) => `${percent}%`);
    }
  }

  // Where each slider stands in a frame.
  positions(frame) {
    return this.states.names.reduceRight((found, { length }) => {
      found.unshift(frame % length);
      frame = Math.floor(frame / length);
      return found;
    }, []);
  }

  // Shows the frame whose handle costs least. Of equals, it takes the one nearest on the sliders.
  choose(places, cost) {
    const now = this.positions(this.frame);
    const costs = places.map((place, frame) =>
      this.positions(frame).reduce((sum, at, i) => sum + Math.abs(at - now[i]) / 1e6, cost(place)),
    );
    const least = Math.min(...costs);
    if (least === Infinity) return;
    this.positions(costs.indexOf(least)).forEach((at, i) => (this.sliders[i].value = at));
    this.pause();
    this.show();
  }

  addHandle(handle) {
    const { places } = handle;
    const plot = this.plots[handle.panel];
    plot.parentNode.role = "group";
    plot.insertAdjacentHTML("beforeend", handle.html);
    const element = (handle.element = plot.lastChild);
    // From a place to the pointer, on the screen, so that a scaled slide works too.
    const offset = ([across, down], { clientX, clientY }) => {
      const { left, top, width, height } = plot.getBoundingClientRect();
      return [clientX - left - (across * width) / 100, clientY - top - (down * height) / 100];
    };
    let grip;
    element.onpointerdown = (event) => {
      if (event.button) return;
      event.stopPropagation();
      element.setPointerCapture(event.pointerId);
      grip = offset(places[this.frame], event);
    };
    element.onpointermove = (event) => {
      if (!element.hasPointerCapture(event.pointerId)) return;
      this.choose(places, (place) => Math.hypot(...offset(place, event).map((d, i) => d - grip[i])));
    };
    element.onkeydown = (event) => {
      const arrow = ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"].indexOf(event.key);
      if (arrow < 0 || event.altKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      // A key takes the nearest place that lies its way, and prefers one that is straight ahead.
      this.choose(places, (place) => {
        const step = place.map((percent, i) => percent - places[this.frame][i]);
        const ahead = step[arrow % 2] * (arrow < 2 ? -1 : 1);
        return ahead > 0 ? Math.hypot(...step) ** 2 / ahead : Infinity;
      });
    };
  }

  // Captions differ in length. Room for the longest keeps the page from jumping.
  reserveRoom() {
    const readout = this.querySelector(".svm-readout");
    new ResizeObserver(() => {
      if (this.width === this.clientWidth) return;
      this.width = this.clientWidth;
      requestAnimationFrame(() => {
        readout.style.minHeight = "";
        readout.innerHTML = this.states.wordiest;
        readout.style.minHeight = `${readout.offsetHeight}px`;
        this.show();
      });
    }).observe(this);
  }

  play(button, slider) {
    this.pause();
    this.playing = button;
    button.setAttribute("aria-pressed", true);
    this.querySelector(".svm-readout").ariaLive = "off";
    if (slider.value === slider.max) slider.value = 0;
    this.show();
    this.timer = setInterval(() => {
      slider.stepUp();
      this.show();
      if (slider.value === slider.max) this.pause();
    }, Math.min(700, 6000 / slider.max));
  }

  pause() {
    clearInterval(this.timer);
    this.playing?.setAttribute("aria-pressed", false);
    this.playing = null;
    this.querySelector(".svm-readout").ariaLive = "polite";
  }
});
