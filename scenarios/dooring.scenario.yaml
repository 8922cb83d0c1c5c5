# yaml-language-server: $schema=scenario.schema.json
# A door of a parked car opens into the bike lane, a set time before the rider gets there.
# Try: kerbside dooring --set notice=1.2
version: 1
name: Dooring
description: Follow the bike lane past the parked cars.
seed: 3
duration: 240

parameters:
  notice: { default: 2.5, min: 0.5, max: 6, description: Seconds from the door's opening to the rider's arrival }
  speed: { default: 5, min: 2, max: 8, description: The autopilot's speed in m/s }

roads:
  - { id: main, name: Market Street, points: [[0, 0], [300, 0]], bikeLane: 1.5, parking: 2, speedLimit: 30 }

rider:
  start: { road: main, distance: 15 }
  finish: { road: main, distance: 240 }
  autopilot: { speed: $speed }

traffic:
  walkers: 12
  parkingShare: 0.75 # seeded cars around the one that matters
  parked:
    - { id: culprit, at: { road: main, distance: 150 }, colour: "#1d3461" }
  flows:
    - { id: oncoming, route: [-main], perHour: 240, random: true }

triggers:
  # secondsBefore gives every rider the same time to react, whatever their speed.
  - id: open
    at: { road: main, distance: 150 }
    secondsBefore: $notice
    do: [{ door: culprit }]
  - after: open
    delay: 7
    do: [{ door: culprit, open: false }]
