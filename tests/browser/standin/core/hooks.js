import { deprecated } from "./problems.js";

const DEPRECATED = { renderChatMessage: [13, "renderChatMessageHTML"] };
const events = {};
let lastId = 0;

/** Callbacks are never awaited, and one that throws does not stop the rest. */
function run(entry, args) {
  if (entry.once) Hooks.off(entry.hook, entry.id);
  try {
    return entry.fn(...args);
  } catch (error) {
    console.error(`Error in a "${entry.hook}" hook: ${error.stack}`);
  }
}

export const Hooks = {
  events,

  on(hook, fn, { once = false } = {}) {
    if (hook in DEPRECATED) deprecated(`The ${hook} hook`, ...DEPRECATED[hook]);
    events[hook] = [...(events[hook] ?? []), { hook, fn, once, id: ++lastId }];
    return lastId;
  },

  once(hook, fn) {
    return Hooks.on(hook, fn, { once: true });
  },

  off(hook, fnOrId) {
    events[hook] = (events[hook] ?? []).filter(({ fn, id }) => fn !== fnOrId && id !== fnOrId);
  },

  call(hook, ...args) {
    return (events[hook] ?? []).every((entry) => run(entry, args) !== false);
  },

  callAll(hook, ...args) {
    for (const entry of events[hook] ?? []) run(entry, args);
    return true;
  },
};
