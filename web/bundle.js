/** Puts the site together in `target/site`, from `target/bindings`. `build` calls it. */

import { createHash } from "node:crypto";
import { cp, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { promisify } from "node:util";
import { brotliCompress, constants, gzipSync } from "node:zlib";
import { build } from "esbuild";
import subsetFont from "subset-font";

/** All that is fetched before the first frame, from a host that uses gzip. */
const MOST_BYTES = 3_000_000;
const SITE = "../target/site";
/** Latin letters, and then punctuation, arrows, boxes and shapes. The computer's own fonts do the rest. */
const RANGES = [
  [0x20, 0x17f],
  [0x2010, 0x2027],
  [0x2039, 0x203a],
  [0x2190, 0x22ff],
  [0x2500, 0x2607],
  [0x270e, 0x273f],
];
const LICENCES = [
  "@xterm/xterm/LICENSE",
  "idb-keyval/LICENCE",
  "brotli-dec-wasm/LICENSE-MIT.txt",
  "dejavu-fonts-ttf/LICENSE",
];

await rm(SITE, { recursive: true, force: true });
await mkdir(SITE, { recursive: true });
for (const name of ["index.html", "icon.svg"]) await cp(`page/${name}`, `${SITE}/${name}`);

const letters = RANGES.flatMap(([first, last]) =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index),
);
for (const [name, font] of [
  ["regular", "DejaVuSansMono"],
  ["bold", "DejaVuSansMono-Bold"],
]) {
  const whole = await readFile(`node_modules/dejavu-fonts-ttf/ttf/${font}.ttf`);
  await writeFile(
    `${SITE}/${name}.woff2`,
    await subsetFont(whole, String.fromCodePoint(...letters), { targetFormat: "woff2", noHinting: true }),
  );
}

const options = {
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  outdir: SITE,
  entryNames: "[name]",
};
await build({ ...options, entryPoints: ["page/page.ts", "worker/worker.ts"], external: ["*.woff2"] });
await cp("node_modules/brotli-dec-wasm/pkg/brotli_dec_wasm_bg.wasm", `${SITE}/brotli.wasm`);
const pack = async (part) => {
  const params = { [constants.BROTLI_PARAM_LGWIN]: 24, [constants.BROTLI_PARAM_LGBLOCK]: 16 };
  const packed = await promisify(brotliCompress)(await readFile(`../target/bindings/${part}.wasm`), {
    params,
  });
  await writeFile(`${SITE}/${part}.bin`, packed);
};
await Promise.all(["first", "rest"].map(pack));

const files = await readdir(SITE);
const contents = await Promise.all(files.map((name) => readFile(`${SITE}/${name}`)));
const hash = createHash("sha256").update(Buffer.concat(contents)).digest("hex");
const define = { BUILD: JSON.stringify(hash), FILES: JSON.stringify(files) };
await build({ ...options, entryPoints: ["worker/offline.ts"], format: "iife", define });

const licences = ["../LICENSE-MIT", ...LICENCES.map((path) => `node_modules/${path}`)];
const texts = await Promise.all(
  licences.map(async (path) => `${path.replace(/^[^/]*./, "")}\n\n${await readFile(path)}`),
);
await writeFile(`${SITE}/licenses.txt`, texts.join("\n\n"));

const bytes = contents.reduce(
  (sum, content, index) => sum + (files[index] === "rest.bin" ? 0 : gzipSync(content).length),
  0,
);
console.log(`target/site: ${bytes} bytes before the first frame, of ${MOST_BYTES} allowed`);
if (bytes > MOST_BYTES) process.exitCode = 1;
