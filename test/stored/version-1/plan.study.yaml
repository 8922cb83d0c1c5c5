version: 1
name: Fixture
order: latin-square
seed: 2
repetitions: 1
operatorStarts: false
instructions: Ride on.
closing: Done.
labels: { welcome: Hello, ride: "{number} / {count}" }
practice: { scenario: crossing.scenario.yaml, seed: 4, duration: 1, instructions: Try it. }
conditions:
  - id: brisk
    scenario: crossing.scenario.yaml
    parameters: { speed: 4 }
    questions: [{ id: room, text: How much room?, min: -2, max: 2, minLabel: Little, maxLabel: Much }]
questions:
  - { id: ease, text: How easy? }
