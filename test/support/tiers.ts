/** Options for a test or a suite that takes over a second on an idle core. `npm run test:quick` leaves it out. */
export const SLOW = { tags: ["slow"] };
