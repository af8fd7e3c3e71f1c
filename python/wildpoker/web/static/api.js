// Asking the server for what changes nothing.

import { isWatching } from "./connection.js";
import { toast } from "./sheet.js";

/**
 * The answer, or null after the cause has been shown.
 * @param {string} name
 * @param {object} query
 * @param {(cause: string) => void} refused
 * @returns {Promise<any>}
 */
export async function ask(name, query = {}, refused = toast) {
  try {
    const q = encodeURIComponent(JSON.stringify(query));
    const response = await fetch(`api/${name}?q=${q}${isWatching ? "&watch" : ""}`);
    if (response.ok) return await response.json();
    refused(response.status === 400 ? (await response.json()).refusal : await response.text());
  } catch {
    refused("The table cannot be reached. Try again in a moment.");
  }
  return null;
}
