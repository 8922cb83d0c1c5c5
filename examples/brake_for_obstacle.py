"""Rides the robot of `kerbside robot-bike` straight on, and brakes for what its laser sees.

Usage: python3 brake_for_obstacle.py [SERVICES_PORT]
"""
import math
import sys

import pymorse

CRUISE = 6.0  # m/s
BRAKING = 2.0  # m/s²
GAP = 2.0  # metres left in front of the obstacle
HALF_WIDTH = 0.6  # of the strip that has to be free

simulation = pymorse.Morse(port=int(sys.argv[1]) if len(sys.argv) > 1 else 4000)
bike = simulation.bike
try:
    while True:
        scan = bike.laser.get()
        # A ray that meets nothing has the point (0, 0, 0).
        ahead = min((x for x, y, _ in scan["point_list"] if x > 0 and abs(y) < HALF_WIDTH), default=math.inf)
        if ahead < GAP + 0.05:
            break
        bike.motion.set_speed(min(CRUISE, math.sqrt(2 * BRAKING * (ahead - GAP))), 0).result()
    bike.motion.stop().result()
    print(f"Stopped {ahead:.1f} m from an obstacle, at x = {bike.pose.get()['x']:.1f} m")
finally:
    # pymorse 1.4 raises a TypeError of its own if it is left to wait for its publishers.
    simulation.close(wait_publishers=False)
