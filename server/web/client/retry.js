/** Resends a request whose answer was lost, since it may or may not have been carried out. */

import { freshId } from "./ids.js";
import { Refusal } from "./refusal.js";

const RETRY_MILLISECONDS = 500;

/**
 * Send a request, and if its answer is lost, send it again under the same id until there is one.
 * So a refusal always means that nothing was done.
 * @template {Gearwear.Request} Request
 * @template Reply
 * @param {(request: Request) => Promise<Reply>} send
 * @param {Request} request
 */
export async function untilAnswered(send, request) {
  const identified = { ...request, id: request.id ?? freshId() };
  let isPending = false;
  for (;;) {
    try {
      return await send(identified);
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== "offline") throw error;
      isPending ||= Boolean(error.details.sent);
      if (!isPending) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  }
}
