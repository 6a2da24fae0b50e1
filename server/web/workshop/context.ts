/** What the Workshop is given, and what it gives each of its screens. */

declare namespace Gearwear {
  /** What the page, or a tabletop's window, supplies. */
  interface WorkshopOptions {
    host: Host;
    cache: import("./world-cache.js").WorldCache;
    /** Makes the panel of one item. */
    panel(key: string): import("../components/panel.js").GearPanel;
    /** Whether an item's name and owner are set in the Workshop, and not in a tabletop. */
    isEditable(item: Item): boolean;
    /** Who works in downtime, until the GM says otherwise. */
    workers(rules: RuleSetInfo): DowntimeWorker[];
    /** Moves the clock to the next midnight, where the tabletop has a clock of its own. */
    endDay?: () => unknown;
  }

  /** What each screen can use. */
  interface ScreenContext extends WorkshopOptions {
    ruleSets: RuleSetInfo[];
    /** The rule set that the world plays by. */
    rules(): RuleSetInfo | undefined;
    /** Sends a change. Shows its refusal, or else `done` with an Undo button. Resolves with null if refused. */
    perform(
      request: ChangeRequest,
      done?: string | ((entry: ChangeReply) => string),
    ): Promise<ChangeReply | null>;
    /** Shows a message until it is dismissed. */
    notify(text: string): void;
    showTab(tab: string): void;
  }
}
