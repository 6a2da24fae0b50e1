/** A websocket to the Gearwear server. It is opened in the worker, which no page's policy binds. */

import { PAIRING } from "./pairing.js";

export class Server {
  #socket = new WebSocket(PAIRING.url);
  /** @type {((reply: Loose) => void)[]} The server answers in order. */
  #waiting = [];

  /** @param {{opened(): void, told(push: Loose): void, closed(): void}} listener */
  constructor({ opened, told, closed }) {
    this.#socket.onopen = opened;
    this.#socket.onclose = closed;
    this.#socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if ("id" in message) this.#waiting.shift()?.(message);
      else told(message);
    };
  }

  /**
   * @param {Loose} request
   * @returns {Promise<Loose>} It never settles if the connection is lost.
   */
  ask(request) {
    // Half an emoji, cut off in some name, would make the frame invalid JSON.
    const wellFormed = (/** @type {string} */ _, /** @type {unknown} */ value) =>
      typeof value === "string" ? value.toWellFormed() : value;
    this.#socket.send(JSON.stringify({ id: crypto.randomUUID(), ...request }, wellFormed));
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  close() {
    this.#socket.close();
  }
}
