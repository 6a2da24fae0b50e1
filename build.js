/** Builds the Foundry module and the Workshop page into `build/`. `hatch_build.py` runs it. */

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";

const read = (path) => readFileSync(path, "utf8");

/** The licence of each library among a bundle's source files. */
function notices(sources) {
  const libraries = new Set(
    sources.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []),
  );
  const texts = [...libraries].map((folder) => {
    const { name, version } = JSON.parse(read(join(folder, "package.json")));
    const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    return `This includes ${name} ${version}, under these terms:\n\n${read(join(folder, licence))}`;
  });
  return texts.join("\n\n");
}

/** Replace a folder with one script, one style sheet, their source maps, and the texts in `files`. */
function bundle(outdir, name, entries, files) {
  rmSync(outdir, { recursive: true, force: true });
  const entryPoints = entries.map((entry) => ({ in: entry, out: name }));
  const options = { bundle: true, format: "esm", sourcemap: true, metafile: true };
  const { metafile } = buildSync({ ...options, entryPoints, outdir });
  for (const [file, text] of Object.entries({
    ...files,
    "NOTICES.txt": notices(Object.keys(metafile.inputs)),
  })) {
    mkdirSync(dirname(join(outdir, file)), { recursive: true });
    if (text) writeFileSync(join(outdir, file), text);
  }
}

const wording = ["server/web/i18n/en.json", "foundry-module/lang/en.json"].map(
  (file) => JSON.parse(read(file)).GEARWEAR,
);

bundle(
  "build/foundry-module",
  "gearwear",
  ["foundry-module/scripts/main.js", "foundry-module/styles/main.css"],
  {
    "module.json": read("foundry-module/module.json"),
    "lang/en.json": JSON.stringify({ GEARWEAR: Object.assign({}, ...wording) }, null, 2),
  },
);
bundle("build/workshop", "workshop", ["server/web/page/main.js", "server/web/page/main.css"], {
  "index.html": read("server/web/page/index.html"),
  "icon.svg": read("server/web/page/icon.svg"),
});
