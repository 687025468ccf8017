# Other words that models use in any domain, in lower case and without separators.
version: 1

keys:
  steps: [steps, plan, actions, finalplan, finalsteps, correctedplan, correctedsteps, refinedplan]
  action: [action, actionname, actiontype, skill, verb, command, step, name, type, description]
  object: [object, objectname, objecttype, obj, item, thing]
  target: [target, targetobject, receptacle, destination, container, location, to]
  arguments: [arguments, args, parameters, params]
  reason: [reason, why, rationale, explanation]

# What models write after the last step.
endings: [done, finish, finished, stop, end, complete, completed, taskcomplete, taskcompleted,
          taskdone, donetask, endofplan, endtask]
