// Small facts that the browser keeps for each course. None of them is a student's work.
import { isBrowserEdition, jupyter } from "./jupyter.js";

export class Memory {
  // The front page reads "place" too, by the same key.
  constructor(name, root = "") {
    const site = new URL(jupyter.PageConfig.getBaseUrl(), location).pathname;
    const folder = isBrowserEdition() ? "" : `${jupyter.PageConfig.getOption("serverRoot")}/${root}`;
    this.key = `cardlib:${name}:${site}${folder}`;
  }

  read() {
    try {
      return JSON.parse(localStorage.getItem(this.key)) ?? {};
    } catch {
      return {}; // a browser may refuse its storage to a frame
    }
  }

  update(changes) {
    try {
      localStorage.setItem(this.key, JSON.stringify({ ...this.read(), ...changes }));
    } catch (error) {
      console.warn(error);
    }
  }
}
