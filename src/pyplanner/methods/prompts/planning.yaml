# What the methods and the judge say to a model. To change a text, put its key in a file of your
# own and name that file in the prompt_file setting. A $name is filled in for you.
#
# Each domain adds the texts that describe its robot: `system`, `judge_system` and `examples`. The
# household's are in household/data/prompts.yaml.
#
# Every call starts with `system` and `brief`, and later calls of a task only add to them, so a
# server can reuse what it has already read.
version: 1

brief: |-
  Scene:
  $scene
  Task: $task
observed: "Observation: $observation"
target: "The user points at the $name."
done: "Done: $steps."
failed: "Failed: $reason"
changed: "Now: $changes."
remaining: Plan only what is left to do.
rejected: |-
  That cannot run:
  $faults

direct: |-
  Write only the steps that this task needs, as {"steps": [...]}.
mend: |-
  Write all the steps again, corrected, as {"steps": [...]}.

cot: |-
  Think step by step about what is needed and where it is, then write only the steps that this task needs, as {"reasoning": "...", "steps": [...]}.

findings: |-
  A checker found:
  $faults
no_findings: A checker found that every step can run.
critique: |-
  Criticise the plan: does it do the whole task, and nothing else? Answer {"critique": "...", "acceptable": true or false}.
refine: |-
  Write all the steps again, improved by that critique, as {"steps": [...]}.

react: |-
  Take one step at a time. Answer {"thought": "...", "step": "..."}. When the task is complete, the step is "Finish".
react_next: What is the next step, or Finish?
react_assumed: "Done: $step."

subgoals: |-
  Split the task into at most $count short sub-goals, in order, as {"subgoals": ["...", ...]}.
expand: |-
  Sub-goal $number: $subgoal
  Write only its steps, as {"steps": [...]}.

verify: |-
  A small model wrote that plan. Check it against the scene and the task. Say what is wrong, if anything, and write all the steps of a right plan, as {"review": "...", "steps": [...]}.

judge: |-
  Is the task done? Answer {"reason": "...", "done": true or false, "confidence": 0 to 1}.

# The Visual method starts each turn afresh, with the camera's picture.
visual_task: "Task: $task"
visual_answer: "The user answered your question: $answer"
visual_target: "The user points at $name. The second picture is a close-up of it."
visual_plan: "Sub-goals: $subgoals. You are on number $number."
visual_history: "Latest actions: $steps."
visual_view: "Within reach: $objects. In hand: $held."
visual_first: Write the sub-goals, and choose the first action.
visual_next: Choose the next action.
