/** Checked by `tsc`, and never run: the generated types must reject what the server would. */

export async function requestsAreChecked(host: Gearwear.Host): Promise<boolean> {
  // @ts-expect-error There is no such request.
  await host.request({ type: "quota", item: "rifle" });
  // @ts-expect-error A quote needs an item.
  await host.request({ type: "quote" });
  // @ts-expect-error A quote has no such field.
  await host.request({ type: "quote", item: "rifle", rounds: 3 });
  const reply = await host.request({ type: "quote", item: "rifle" });
  // @ts-expect-error That belongs to another reply.
  reply.history;
  return reply.quotes[0].available;
}
