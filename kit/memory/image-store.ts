// Stores each image once, beside the session logs. A log records only the image's hash and size.
import { hash } from "node:crypto";
import fs from "node:fs";
import { basename, join } from "node:path";
import { statOf, viaTemporary } from "../files/index.ts";
import type { Image } from "../wire/index.ts";

const FOLDER = "images-v1"; // The number is the version of this layout.

export function openImageStore(logFolder: string) {
  const folder = join(logFolder, FOLDER);
  // A log may come from somebody else, so a "hash" such as ../../secret must not leave the folder.
  const pathOf = (image: Pick<Image, "hash">) => join(folder, basename(image.hash));

  // Returns the hash. The file appears all at once, because another session may be reading it.
  function keep(bytes: Buffer): string {
    const image = { hash: hash("sha256", bytes) };
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    viaTemporary(pathOf(image), (temporary) => fs.writeFileSync(temporary, bytes, { mode: 0o600 }));
    return image.hash;
  }

  const has = (image: Image) => Boolean(statOf(pathOf(image))?.isFile());
  const base64Of = (image: Image) => fs.readFileSync(pathOf(image), "base64");
  return { keep, has, base64Of };
}
