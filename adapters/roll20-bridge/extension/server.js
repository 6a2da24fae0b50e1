/** A websocket to the Gearwear server. The worker opens it, so Roll20's content policy does not apply. */

import { PAIRING } from "./pairing.js";

export class Server {
  #socket = new WebSocket(PAIRING.url);
  /** @type {((reply: Loose) => void)[]} The requests that await replies, which come in order. */
  #waiting = [];

  /** @param {{opened(): void, pushed(push: Loose): void, closed(): void}} listener */
  constructor({ opened, pushed, closed }) {
    this.#socket.onopen = opened;
    this.#socket.onclose = closed;
    this.#socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if ("id" in message) this.#waiting.shift()?.(message);
      else pushed(message);
    };
  }

  /**
   * Send a request, and resolve with its reply.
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
