/** Files in and out of the browser. */

import { t } from "../i18n/text.js";
import { button, h } from "./dom.js";

/** The largest file that, in Base64, fits in a request. */
const MOST_MEGABYTES = 11;

/**
 * A button that opens the file chooser.
 * @param {string} label
 * @param {string} accept
 * @param {(files: File[]) => unknown} chosen
 */
export function fileButton(label, accept, chosen, { multiple = false } = {}) {
  const input = h("input", { type: "file", accept, multiple, hidden: true });
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = ""; // Or the same file, mended, could not be chosen again.
    if (files.length) chosen(files);
  });
  return [button(label, () => input.click()), input];
}

/**
 * A file's text. Unlike `File.text`, a FileReader understands the UTF-16 that Windows may save.
 * @param {File} file
 * @returns {Promise<string>}
 */
export function readText(file) {
  return read(file, "readAsText");
}

/**
 * A file's bytes, in Base64.
 * @param {File} file
 */
export async function readBase64(file) {
  const url = await read(file, "readAsDataURL");
  return url.split(",")[1] ?? "";
}

/**
 * @param {File} file
 * @param {"readAsText" | "readAsDataURL"} how
 * @returns {Promise<string>}
 */
async function read(file, how) {
  if (file.size > MOST_MEGABYTES * 1024 * 1024) {
    throw new Error(t("TooLarge", { name: file.name, megabytes: MOST_MEGABYTES }));
  }
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader[how](file);
  });
}

/**
 * Offer some text as a file to save.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
