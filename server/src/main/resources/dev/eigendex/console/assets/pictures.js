// Pictures on their way to the API and back.
import { attempt } from "./controls.js";
import { h } from "./dom.js";

/** @import { Gallery } from "./api.js" */
/** @import { Image, Pixels, Query } from "./messages.js" */

const MOST_BYTES = 64 << 20;

/** @param {File} file @returns {Promise<Image>} */
export function readImage(file) {
  return new Promise((resolve, reject) => {
    if (file.size > MOST_BYTES) {
      throw new Error(`The file is past the limit of ${MOST_BYTES >> 20} MB.`);
    }
    const reader = new FileReader();
    reader.onload = () => {
      const url = /** @type {string} */ (reader.result);
      resolve({ file: file.size ? url.slice(url.indexOf(",") + 1) : "" });
    };
    reader.onerror = () => reject(new Error("This is a folder, or a file that cannot be read."));
    reader.readAsDataURL(file);
  });
}

/** Browsers know a format by its content, whatever type is named. @param {string} base64 */
export const source = (base64) => `data:image/png;base64,${base64}`;

/** @param {Gallery} gallery @param {string} id @returns {Promise<Query>} */
export async function storedQuery(gallery, id) {
  return { id, image: { file: (await gallery.master(id)).masterPng } };
}

/** @param {Gallery} gallery @param {string} id */
export function thumbnail(gallery, id) {
  const picture = h("img", { alt: "" });
  attempt(
    async () => {
      picture.src = source((await gallery.master(id)).masterPng);
    },
    (message) => (picture.alt = message),
  );
  return picture;
}

/** @param {Pixels} grey @param {string} description */
export function drawn({ width, height, samples }, description) {
  const levels = atob(samples);
  const colours = new ImageData(width, height);
  for (let i = 0; i < levels.length; i++) {
    colours.data.fill(levels.charCodeAt(i), 4 * i, 4 * i + 3);
    colours.data[4 * i + 3] = 255;
  }
  const canvas = h("canvas", { width, height, role: "img", ariaLabel: description });
  canvas.getContext("2d")?.putImageData(colours, 0, 0);
  return canvas;
}
