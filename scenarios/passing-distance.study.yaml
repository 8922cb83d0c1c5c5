# How safe does it feel to be overtaken with 0.5, 1 or 1.5 metres of room?
# Try: kerbside study passing-distance --participant P01
version: 1
name: Passing distance
order: latin-square

instructions: |
  You will ride along a street several times. Ride as you would on your way to work, and keep to the right.

  After each ride we ask how it felt. There are no right answers. You may stop at any time.
closing: That was the last ride. Please stay seated until the experimenter comes.

practice:
  scenario: close-pass
  parameters: { clearance: 2.5 }
  duration: 20
  instructions: Get used to pedalling, steering and braking. This ride does not count.

conditions:
  - { id: narrow, scenario: close-pass, parameters: { clearance: 0.5 }, instructions: &straight Ride straight on. }
  - { id: medium, scenario: close-pass, parameters: { clearance: 1 }, instructions: *straight }
  - { id: wide, scenario: close-pass, parameters: { clearance: 1.5 }, instructions: *straight }

questions:
  - { id: safety, text: "How safe did you feel?", minLabel: Very unsafe, maxLabel: Very safe }
  - {
      id: room,
      text: "How much room did the car leave you?",
      min: -2,
      max: 2,
      minLabel: Too little,
      maxLabel: Too much,
    }
