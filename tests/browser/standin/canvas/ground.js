/** Scrubland with a crossroads, under the scene's regions and grid. */
export function drawGround(graphics, { width, height, grid, regions }) {
  graphics.clear().beginFill(0x46503a).drawRect(0, 0, width, height).endFill();

  // A fixed sequence, so that screenshots repeat.
  let seed = 7;
  const next = () => {
    seed = (seed * 16807) % 2147483647;
    return seed / 2147483647;
  };
  for (let patch = 0; patch < 46; patch++) {
    const radius = 14 + next() * 60;
    graphics.beginFill(patch % 2 ? 0x39452f : 0x565c40, 0.5);
    graphics.drawEllipse(next() * 1300, next() * 800, radius * 1.5, radius).endFill();
  }

  graphics.beginFill(0x6b6450).drawRect(0, 388, width, 224).drawRect(688, 0, 124, height).endFill();
  graphics.beginFill(0x3b3c40).drawRect(0, 400, width, 200).drawRect(700, 0, 100, height).endFill();
  graphics.beginFill(0xc9b56a, 0.6);
  for (let x = 25; x < width; x += 100) graphics.drawRect(x, 497, 50, 6);
  graphics.endFill();

  for (const { color, shapes } of regions) {
    for (const shape of shapes.filter(({ type }) => type === "rectangle")) {
      graphics.beginFill(color, 0.45).drawRect(shape.x, shape.y, shape.width, shape.height).endFill();
    }
  }

  if (grid.type === CONST.GRID_TYPES.GRIDLESS) return;
  graphics.beginFill(0x000000, 0.2);
  for (let x = 0; x <= width; x += grid.size) graphics.drawRect(x, 0, 1, height);
  for (let y = 0; y <= height; y += grid.size) graphics.drawRect(0, y, width, 1);
  graphics.endFill();
}
