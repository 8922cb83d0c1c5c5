// Modules that the build makes.

declare module "kerbside:scenarios" {
  /** The text of each file in `scenarios/`, by its path there. */
  const texts: Record<string, string>;
  export default texts;
}

declare module "kerbside:version" {
  const version: string;
  export default version;
}

declare module "kerbside:worker" {
  /** The worker host, as a classic script. */
  const source: string;
  export default source;
}

declare module "*.css" {}
