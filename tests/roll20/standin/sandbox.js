/** A stand-in for Roll20's game objects, chat and Mod sandbox. It is stricter than Roll20's docs. */

const ALLOWED =
  `Array Boolean DataView Date Error Int32Array JSON Map Math Number Object RegExp Set String Uint8Array
  undefined`.split(/\s+/);
const DEFAULTS = {
  character: { name: "", controlledby: "", inplayerjournals: "", archived: false },
  attribute: { name: "", current: "", max: "" },
  player: { _displayname: "" },
  page: {
    scale_number: 5,
    scale_units: "ft",
    snapping_increment: 1,
    diagonaltype: "foure",
    grid_type: "square",
  },
  graphic: {
    ...{ _subtype: "token", _pageid: "page", layer: "objects", left: 35, top: 35, lastmove: "", name: "" },
    ...{ represents: "", controlledby: "", statusmarkers: "", tooltip: "", show_tooltip: false },
    ...{ showplayers_name: false, bar1_link: "", bar2_link: "", bar3_link: "" },
  },
  campaign: { playerpageid: "page", playerspecificpages: false, initiativepage: false, turnorder: "" },
};
/** Text that Roll20 would evaluate, or turn into a link or a new command. */
const LIVE = /\[\[|[@%?&]\{|\]\(|\n|\*|`|(^|\s)#\w/;

const tabs = new BroadcastChannel("chat");
const objects = new Map();
/** `lose` picks messages to drop. A timer of more than `longestTimer` milliseconds never fires. */
const game = { chat: [], problems: [], lose: null, state: {}, longestTimer: Infinity };
let handlers = [];
/** The script's timers that have yet to fire. */
const timers = new Map();
let undelivered = 0;

function wrap(data) {
  return {
    id: data._id,
    get: (property) => structuredClone(data[property]),
    set(changes) {
      for (const [name, value] of Object.entries(changes)) {
        if (typeof value !== typeof data[name]) game.problems.push(`${name} was set to ${value}`);
      }
      Object.assign(data, changes); // A script's own change raises no event.
    },
  };
}

function inSandbox(work) {
  try {
    work();
    const stored = JSON.stringify(game.state, (key, value) => {
      if (value === undefined || Number.isNaN(value)) game.problems.push(`state holds ${value} at ${key}`);
      return value;
    });
    if (stored.length > 2_000_000) game.problems.push("state is too large");
  } catch (error) {
    game.problems.push(`An error stopped the sandbox: ${error.stack}`);
  }
}

function emit(event, ...given) {
  for (const [name, handler] of handlers) if (name === event) inSandbox(() => handler(...given));
}

function deliver(message) {
  if (game.lose?.(message)) return;
  const shown = { id: `message-${game.chat.length}`, ...message };
  game.chat.push(shown);
  if (message.type !== "api") tabs.postMessage(shown);
  undelivered += 1;
  setTimeout(() => {
    undelivered -= 1;
    emit("chat:message", structuredClone(message));
  });
}

function fire(timer) {
  const work = timers.get(timer);
  if (timers.delete(timer)) inSandbox(work);
}

/** Post a line to the chat as if it had been typed. */
function say(playerid, text) {
  const [, target, content = text] = /^\/w (gm|"[^"]+") (.*)$/s.exec(text) ?? [];
  const type = target ? "whisper" : text.startsWith("!") ? "api" : "general";
  deliver({ playerid, type, content, ...(target && { target: target.replaceAll('"', "") }) });
}

const api = {
  on: (event, handler) => handlers.push([event, handler]),
  log: (text) => game.problems.push(`The script logged: ${text}`),
  getObj: (type, id) => (objects.get(id)?._type === type ? wrap(objects.get(id)) : undefined),
  findObjs: (wanted) =>
    [...objects.values()]
      .filter((data) => Object.entries(wanted).every(([key, value]) => data[key] === value))
      .map(wrap),
  Campaign: () => wrap(objects.get("campaign")),
  playerIsGM: (id) => ["gm", "cogm"].includes(id),
  sendChat(speaker, text, _callback, options) {
    if (speaker !== "Gearwear" || !options?.noarchive) game.problems.push("A message would be archived");
    if (LIVE.test(text) || /^(!|\/(?!w ))/.test(text)) game.problems.push(`Roll20 would evaluate: ${text}`);
    if (text.includes("display:none") && text.length > 4096) game.problems.push("A frame is over 4 KB");
    say("API", text);
  },
  setTimeout(work, delay) {
    if (delay > game.longestTimer) return 0;
    const timer = setTimeout(() => fire(timer), delay);
    timers.set(timer, work);
    return timer;
  },
  clearTimeout: (timer) => void timers.delete(timer),
};

Object.assign(game, {
  say,
  deliver,
  get: (id) => objects.get(id),
  tooltips: () => [...objects.values()].flatMap(({ tooltip }) => tooltip || []),

  /** The number of chat messages, or null while the script has a message to read or a timer to wait for. */
  lengthOfChatAtRest: () => (undelivered || timers.size ? null : game.chat.length),

  /** Let time pass for the script, so that each of its timers fires now. */
  fireTimers: () => [...timers.keys()].forEach(fire),

  add(type, id, fields = {}) {
    objects.set(id, { ...DEFAULTS[type], _type: type, _id: id, ...fields });
    emit(`add:${type}`, wrap(objects.get(id)));
  },

  change(id, fields) {
    const data = objects.get(id);
    const before = structuredClone(data);
    Object.assign(data, fields);
    emit(`change:${data._type}`, wrap(data), before);
    for (const name of Object.keys(fields)) emit(`change:${data._type}:${name}`, wrap(data), before);
  },

  /** Add a token with all the properties that another had. */
  paste(id, copied, fields = {}) {
    const { _id, _type, ...properties } = copied;
    game.add("graphic", id, { ...properties, ...fields });
  },

  /** Drag a token, which writes `lastmove`. An arrow key or Ctrl+Z is a plain change of `left` and `top`. */
  drag(id, left, top, via = []) {
    const from = objects.get(id);
    game.change(id, { left, top, lastmove: [from.left, from.top, ...via].join() });
  },

  remove(id) {
    const data = objects.get(id);
    objects.delete(id);
    emit(`destroy:${data._type}`, wrap(data));
  },

  /** Start the sandbox, or start it again. Only `state` is kept, as JSON. */
  start(script = game.script) {
    timers.clear();
    handlers = [];
    Object.assign(game, { script, state: JSON.parse(JSON.stringify(game.state)) });
    const given = {
      ...api,
      state: game.state,
      ...Object.fromEntries(ALLOWED.map((name) => [name, self[name]])),
    };
    const globals = new Proxy(given, { has: () => true });
    inSandbox(() => new Function("globals", `with (globals) {\n${script}\n}`)(globals));
    emit("ready");
  },
});

tabs.onmessage = ({ data }) => say(data.playerid, data.text);
game.add("campaign", "campaign");
game.add("page", "page");
for (const name of ["GM", "CoGM", "Ann", "Bob"])
  game.add("player", name.toLowerCase(), { _displayname: name });
window.game = game;
