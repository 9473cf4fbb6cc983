import { serializeOrigin } from "./origins.js";

/** @import { Scope } from "./scope.js" */

/**
 * FileReader, and a URL class that makes blob: URLs. Only `new Worker` on the same thread loads those.
 * @param {Scope} scope
 */
export function fileInterfaces(scope) {
  const { agent } = scope;

  class FileReader extends scope.builtins.EventTarget {
    /** @type {string | null} */
    result = null;
    /** @param {Blob} blob */
    readAsText(blob) {
      blob.text().then((text) =>
        scope.queueTask(() => {
          this.result = text;
          scope.fire(this, "load");
        }),
      );
    }
  }
  for (const name of ["onload", "onerror"]) scope.realm.defineHandler(FileReader.prototype, name);

  class URL extends agent.engine.web.URL {
    /** @param {Blob} blob */
    static createObjectURL(blob) {
      const url = `blob:${serializeOrigin(scope.identity.origin)}/${agent.uniqueID()}`;
      agent.blobURLs.set(url, blob);
      return url;
    }
    /** @param {string} url */
    static revokeObjectURL(url) {
      agent.blobURLs.delete(url);
    }
  }

  return { FileReader, URL };
}
