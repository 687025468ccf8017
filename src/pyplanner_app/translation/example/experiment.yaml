# Every domain is run with every variant, `repeats` times. Paths are relative to this file.
version: 1
repeats: 1

domains:
  greenhouse:
    domain_pddl: domain.pddl
    domain_htn: domain.hddl
    prob_path: .
    pattern: p*.pddl
    example_htn: example.hddl
    example_pddl: example.pddl

variants:
  bare: {example: none}
  guided:
    example: translation
    add_net_constraint: true
    add_goal_constraint: true
    add_concern_cs: true
    add_concern_pr: true
  reduced: {reduced_query: true, repair: 1}
