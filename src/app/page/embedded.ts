import { type EmbeddedHost, HOST_ELEMENT } from "../ride/embedded-host.ts";

/** What the page says of its host. The plain standalone page says nothing. */
export function embeddedHost(): EmbeddedHost {
  return JSON.parse(document.getElementById(HOST_ELEMENT)?.textContent ?? "{}");
}
