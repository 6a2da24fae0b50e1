/** The types that the interface shares. Those of the protocol are in the same namespace, from `generate-types.js`. */

// biome-ignore lint/suspicious/noExplicitAny: its shape belongs to a rule set or a game system.
type Loose = Record<string, any>;

/** What an element can be filled with. */
// biome-ignore lint/correctness/noUnusedVariables: the JavaScript uses it.
type Child = Node | string | false | null | undefined | Child[];

declare namespace Gearwear {
  type RequestType = keyof Requests;
  type Request = Requests[RequestType];
  /** A request that is answered with a change. */
  type ChangeRequest = {
    [Type in RequestType]: Replies[Type] extends ChangeReply ? Requests[Type] : never;
  }[RequestType];
  /** A request that still lacks the key of the item that it is about. */
  type ItemRequest<Type extends RequestType> = Type extends unknown ? Omit<Requests[Type], "item"> : never;
  /** Checks a request by its `type`, and resolves with the reply of that type. */
  type Send = <Type extends RequestType>(request: Requests[Type] & { type: Type }) => Promise<Replies[Type]>;
  type Push = ({ type: "changed" } & ChangeReply) | { type: "lease" };

  type AnyItem = ChangeReply["items"][number];
  type Kind = Track["kind"];
  type Grade = Scavenge["grade"];
  type Environment = WorldSummary["environment"];
  /** An item's public condition, as a document's flags mirror it. */
  type View = Omit<
    TrackedItem,
    Exclude<keyof Item, "name" | "revision" | "kind" | "equipped" | "traits" | "aliases" | "quantity">
  >;

  /** Whatever reaches the engine. */
  interface Requester {
    request: Send;
  }

  /** A connection to the engine. Nothing above it knows what kind it is. */
  interface Client extends Requester {
    isOpen: boolean;
    /** Whether the answer is slow to come. What has been sent is still pending. */
    isStalled: boolean;
    stop(): void;
  }

  /** Something on a character sheet that work can be done with. */
  interface Skill {
    id: string;
    label: string;
    by: Loose;
    /** Makes the tabletop's own check. Resolves with what to add to the request, or null if cancelled. */
    roll?(check: Check): Promise<Pick<Act, "by" | "natural" | "rolls"> | null>;
  }

  /** Someone who can work on an item from its panel. */
  interface Worker {
    id: string;
    name: string;
    /** The best fitting first. */
    skills: Skill[];
    /** Their ratings, where there is no sheet to take a skill from. */
    by?: Loose;
  }

  /** The choices that a browser keeps. Each topic has some of these, stored under these names. */
  interface Remembered {
    id?: string;
    skill?: string;
    by?: Loose;
    hands?: DowntimeWorker[];
    workplace?: Loose;
    spare?: string[];
    offered?: boolean;
  }

  /** All that the interface needs from whatever it is mounted in. */
  interface Host {
    isGM: boolean;
    /** Whether the user may type in dice and ratings. */
    mayType: boolean;
    /** Stays pending for as long as it is unknown whether the server has carried it out. */
    request: Send;
    /** Who could work on an item, the usual worker first. Without the `rules`, they have no skills. */
    workers(key: string, view: View, rules?: RuleSetInfo): Worker[];
    /** Rolls that the tabletop offers for any action, such as the top of a deck. */
    naturals?(): Act["natural"];
    /** Whether the user may work on the item, having asked whoever must agree. */
    permit(key: string, action: string): Promise<boolean>;
    confirm(question: string, details?: string[]): Promise<boolean>;
    recall(topic: string): Remembered;
    remember(topic: string, choices: Remembered): void;
  }
}
