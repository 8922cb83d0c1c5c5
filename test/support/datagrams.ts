/** The 64 bytes that the VCE's bicycle model sends. */
export function poseDatagram({ west = 0, south = 0, yaw = 0, steer = 0, speed = 0 }) {
  return Buffer.from(Float64Array.of(west, south, 0, 0, 0, yaw, steer, speed).buffer);
}
