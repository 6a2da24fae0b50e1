/** The server's messages, as far as the JavaScript reads them. */

// biome-ignore lint/suspicious/noExplicitAny: its shape belongs to a rule set or a game system.
type Loose = Record<string, any>;

/** What an element can be filled with. */
type Child = Node | string | false | null | undefined | Child[];

declare namespace Gearwear {
  type Status = "ok" | "worn" | "jammed" | "broken" | "destroyed";

  interface View {
    name: string;
    kind: string;
    ruleset: string;
    revision: number;
    status: Status;
    label: string;
    gauge: number;
    equipped: boolean;
    aliases: string[];
    state: Loose;
    traits: Loose;
    meters: Loose;
    effects: Loose;
    ratings: Record<string, number>;
    notes: string[];
    meter: { text: string; fraction: number | null; due: boolean };
    actions: { action: string; label: string }[];
  }

  /** It has the fields of a view only while it is tracked. */
  interface Item extends View {
    item: string;
    tracked: boolean;
    archived: boolean;
    imported: boolean;
    identified: boolean;
    why: string;
    party: boolean;
    quantity: number;
    owner: string | null;
    owner_key: string | null;
    environment: string | null;
  }

  interface World {
    ruleset: string | null;
    preset: string;
    options: Loose;
    supplies: "tracked" | "unlimited";
    environment: string;
    clock: number;
    stock: Record<string, number>;
    house_rules: Record<string, { preset: string; options: Loose }>;
    held: Record<string, number>;
    party: Loose;
    party_notes: string[];
    roll20_mapping: Record<string, string>;
  }

  interface Checkpoint {
    ledger: string;
    entry: string;
    world: World;
  }

  interface Request extends Loose {
    type: string;
  }

  interface Fact {
    item: string;
    rule: string;
    text: string;
    tone: "good" | "neutral" | "harm";
  }

  interface Roll {
    item: string;
    name: string;
    dice: string;
    faces: (number | string)[];
    result: number;
    target: number | null;
    typed?: boolean;
  }

  /** The reply to a change, and what subscribers are told of it. */
  interface Entry extends Loose {
    entry: string;
    cause: string;
    notable: boolean;
    items: Item[];
    rolls: Roll[];
    facts: Fact[];
    spent: Record<string, number>;
    gained: Record<string, number>;
    world?: World;
    undone?: string[];
  }

  interface Check {
    name: string;
    dice: string;
    count: number;
    tabletop: string | null;
    target: number | null;
  }

  interface Quote {
    action: string;
    available: boolean;
    why_not: string | null;
    shortage: { line: string; label: string; missing: number } | null;
    advice: string | null;
    asks: string[];
    rolls: Check[];
    success: number | null;
    harm: number;
    spent: Record<string, number>;
    gained: Record<string, number>;
  }

  interface Action {
    label: string;
    description: string;
    destructive: boolean;
    gm_only: boolean;
    with: Loose;
  }

  interface RuleSet {
    id: string;
    title: string;
    summary: string;
    check_dice: string | null;
    service_action: string | null;
    strip_action: string | null;
    workplace: string[];
    rolls: Record<string, string>;
    presets: Record<string, Loose>;
    defaults: Loose;
    stock: { key: string; label: string; resource: string; suggested: number }[];
    actions: Record<string, Action>;
    options: Loose;
    state: Loose;
    traits: Loose;
    by: Loose;
  }

  /** A worker, for one downtime. */
  interface DowntimeWorker {
    name: string;
    hours: number;
    by: Loose;
  }

  interface Job {
    item: string;
    worker: number;
    action: string;
    with: Loose;
    tries: number;
    insist: boolean;
    if_time: boolean;
  }

  interface Forecast extends Job {
    success: number;
    harm: number;
    hours: number;
    spent: Record<string, number>;
    gained: Record<string, number>;
    why_not: string | null;
  }

  interface Skill {
    id: string;
    label: string;
    by: Loose;
    /** Makes the tabletop's own check. Resolves with what to add to the request, or null if cancelled. */
    roll?(check: Check): Promise<Loose | null>;
  }

  interface Worker {
    id: string;
    name: string;
    /** The best fitting first. */
    skills: Skill[];
    /** What is known of them, where there is no sheet to take a skill from. */
    by?: Loose;
  }

  interface Requester {
    request(request: Request): Promise<Loose>;
  }
  interface Client extends Requester {
    isOpen: boolean;
    isStalled: boolean;
    stop(): void;
  }

  /** All that the interface needs from whatever it is mounted in. */
  interface Host {
    isGM: boolean;
    /** Whether the user may type in dice and ratings. */
    mayType: boolean;
    /** Stays pending for as long as it is unknown whether the server has carried it out. */
    request(request: Request): Promise<Loose>;
    /** The usual worker first. Without the `rules`, they have no skills. */
    workers(key: string, view: View, rules?: RuleSet): Worker[];
    /** Rolls that the tabletop offers for any action, such as the top of a deck. */
    naturals?(): Loose;
    /** Whether the user may work on the item, having asked whoever must agree. */
    permit(key: string, action: string): Promise<boolean>;
    confirm(question: string, details?: string[]): Promise<boolean>;
    recall(topic: string): Loose;
    remember(topic: string, choices: Loose): void;
  }
}
