# yaml-language-server: $schema=scenario.schema.json
# Lights set by hand. The first crossing follows keyframes. The second is set live: it turns against every rider as
# they come near, and lets them go after a set wait.
# Try: kerbside manual-lights --set wait=40
version: 1
name: Manual lights
description: Ride straight on through two crossings, and mind the lights.
seed: 2
duration: 400
timeOfDay: "18:30"

parameters:
  wait: { default: 15, min: 5, max: 120, description: Seconds of red at the second crossing }
  speed: { default: 5, min: 2, max: 8, description: The autopilot's speed in m/s }

roads:
  - { id: main, name: High Street, points: [[-110, 0], [290, 0]], bikeLane: true }
  - { id: first, name: School Road, points: [[0, -110], [0, 110]] }
  - { id: second, name: Park Road, points: [[180, -110], [180, 110]] }

crossings:
  # A status of 0 is red, 1 is green, and anything between is orange.
  - id: timed
    at: [0, 0]
    lights:
      manual:
        main: [{ time: 0, status: 0 }, { time: 30, status: 1 }]
        first: [{ time: 0, status: 1 }, { time: 25, status: 0.5 }, { time: 28, status: 0 }]
  - id: live
    at: [180, 0]
    lights: { manual: { main: 1, second: 0 } }

rider:
  start: { road: main, distance: 15 }
  finish: { road: main, distance: 350 }
  autopilot: { speed: $speed }

traffic:
  flows:
    - { id: oncoming, route: [-main], perHour: 240, random: true }
    - { id: school, route: [first], perHour: 500, end: 20 }
    - { id: park, route: [-second], perHour: 300, random: true }

triggers:
  - id: orange
    at: { road: main, distance: 280 }
    secondsBefore: 6
    do: [{ light: live, road: main, status: orange }]
  - { id: red, after: orange, delay: 3, do: [{ light: live, road: main, status: red }, { mark: red }] }
  - { after: red, delay: 2, do: [{ light: live, road: second, status: green }] }
  - { id: waited, after: red, delay: $wait, do: [{ light: live, road: second, status: orange }] }
  - { id: cleared, after: waited, delay: 3, do: [{ light: live, road: second, status: red }] }
  - { after: cleared, delay: 2, do: [{ light: live, road: main, status: green }, { mark: green }] }
