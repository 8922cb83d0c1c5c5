/** A headless browser hides no tab, so the page is told that it is hidden. */
export const hideTab = (page) =>
  page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
