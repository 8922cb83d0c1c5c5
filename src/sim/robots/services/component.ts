import type { Device } from "../devices/parts.ts";
import type { Services } from "../devices/service.ts";

/** Whatever a request line can name. */
export interface ServiceComponent {
  type: string;
  services: Services;
  /** The sensor or actuator that it is, or that it wraps. */
  device?: Device;
}

export type Directory = Map<string, ServiceComponent>;
