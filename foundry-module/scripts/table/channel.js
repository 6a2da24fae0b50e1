/** The module socket. Foundry's server names each message's sender, so that alone can be trusted. */

const CHANNEL = "module.gearwear";

/** @type {Map<string, (body: Loose, sender: User.Implementation) => unknown>} */
const listeners = new Map();

/**
 * Tell every tab, this one too. Any player can read it.
 * @param {string} topic
 * @param {Loose} [body]
 */
export function broadcast(topic, body = {}) {
  game.socket.emit(CHANNEL, { topic, body });
  listeners.get(topic)?.(body, game.user);
}

/**
 * @param {string} topic
 * @param {(body: Loose, sender: User.Implementation) => unknown} listener
 */
export function listen(topic, listener) {
  if (!listeners.size) {
    game.socket.on(CHANNEL, (/** @type {Loose} */ message, /** @type {string} */ senderId) => {
      const sender = game.users.get(senderId);
      if (sender && message?.body) listeners.get(message.topic)?.(message.body, sender);
    });
  }
  listeners.set(topic, listener);
}

/**
 * @param {string} topic
 * @param {(body: Loose) => unknown} listener
 */
export function listenToGM(topic, listener) {
  listen(topic, (body, sender) => sender.isGM && listener(body));
}
