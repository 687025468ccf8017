# Every parameter of the PyPlanner nodes, at its default. Copy this file, keep and change the lines
# that you need, and pass it as params_file. An argument given beside it wins.
# `pyplanner up --print-config` writes it from the Settings classes, where each default is stated.

/**/planner:
  ros__parameters:
    # The planning method of a task that names none. Can be set while running.
    method: "Verified"
    # The time limit of a task that sets none. Can be set while running.
    task_timeout_s: 900.0
    # How many times a task may replan after a failure. Can be set while running.
    max_replans: 8
    # How many steps the robot may attempt in one task. Can be set while running.
    max_steps: 500
    # Insert what a model's plan mechanically lacks: going there, opening, putting down. Can be set
    # while running.
    repair: true
    # How many times a plan that fails its check goes back to the model. Can be set while running.
    max_revisions: 2
    # Ask the model's opinion of a task that has no checkable goal. Can be set while running.
    judge: true
    # A folder in which each task leaves a trace. Empty: no traces.
    trace_dir: ""
    # Plan around a safety rule or else refuse, only warn of it, or check nothing. One of: enforce,
    # warn, off. Can be set while running.
    safety: "enforce"
    # A YAML file that adds to or replaces the built-in rules.
    safety_rules: ""
    # Objects and places to leave alone: names, types, groups or ids, separated by commas. Can be
    # set while running.
    off_limits: ""
    # Where to look next for something unseen: the best chance for the walk, or the nearest. One of:
    # likely, nearest. Can be set while running.
    search_order: "likely"
    # How long later tasks take a place that was searched to hold nothing new. Can be set while
    # running.
    search_memory_s: 600.0
    # A YAML file of your own words and recipes, added to the built-in.
    lexicon: ""
    # Ask which thing is meant, instead of assuming the likeliest. Can be set while running.
    ask: false
    # Read sentences with the grammar. If false, the model reads all. Can be set while running.
    grammar: true
    # Who serves the model. With none, Verified calls no model and the others use local Ollama. One
    # of: ollama, openai, anthropic, gemini, deepseek.
    provider: ""
    # The model's name. Empty: MODEL_NAME, or the provider's default. Can be set while running.
    model: ""
    # The model server's URL. Empty: MODEL_BASE_URL, or the provider's own.
    host: ""
    # Sampling temperature, for models that take one. Can be set while running.
    temperature: 0.0
    # The cap on each answer. 0 lets each call choose one that suits it. Can be set while running.
    max_tokens: 0
    # The most that a method's model may write as reasoning, a thought or a critique. Can be set
    # while running.
    reasoning_chars: 240
    # The model's context window. 0 fits Ollama's to the prompt. Can be set while running.
    context_tokens: 0
    # The time limit of one model call, retries included. Can be set while running.
    model_timeout_s: 600.0
    # How many times a call is repeated after a passing fault. Can be set while running.
    model_retries: 2
    # CPU threads for Ollama. 0 leaves it to Ollama; use 1 on a busy machine. Can be set while
    # running.
    model_threads: 0
    # A folder that keeps model answers for reuse. Empty: no cache.
    cache_dir: ""
    # A file of keys, read if the environment has none.
    key_file: "apikey.txt"
    # Take keys from the environment and key_file. Off for a host that you do not trust.
    stored_keys: true
    # A YAML file of prompts that replace the built-in ones.
    prompt_file: ""
    # How long another node may be silent during a task before it counts as lost. Can be set while
    # running.
    heartbeat_timeout_s: 5.0
    # How long a task waits for an executor or a goal checker to appear. Can be set while running.
    connect_timeout_s: 10.0
    # The time limit of one step. Can be set while running.
    step_timeout_s: 120.0
    # Let a new goal end the active one, instead of answering BUSY. Can be set while running.
    preempt: false
    # How long a finished goal's result can still be fetched. Each one kept slows clients.
    result_timeout_s: 5

/**/skill_executor:
  ros__parameters:
    # The simulator. One of: embedded, ai2thor.
    sim: "embedded"
    # The first scene. Empty means kitchen, or FloorPlan1 in AI2-THOR.
    scene: ""
    # A folder of recorded scenes. Empty means the cache of `pyplanner data fetch`.
    scene_dir: ""
    # What the planner knows: the whole scene, or only what the camera has seen. One of: full, seen.
    knowledge: "full"
    # Keep AI2-THOR's table of what may go where, or lift it as ALFRED does. One of: strict, free.
    placement: "strict"
    # Use the embedded simulator, and say so in every result, if AI2-THOR cannot start.
    allow_fallback: false
    # Jump to the end of each route, or walk it cell by cell. One of: teleport, walk.
    navigation: "teleport"
    # The pace of navigation=walk, in metres a second.
    walk_speed_m_s: 1.0
    # The camera's width in pixels.
    camera_width: 640
    # The camera's height in pixels.
    camera_height: 480
    # The share of actions that the embedded simulator fails.
    failure_rate: 0.0
    # The seed that picks those actions.
    failure_seed: 0
    # A local AI2-THOR player, with any arguments. Empty lets AI2-THOR download its own.
    thor_executable: ""
    # The AI2-THOR build. CloudRendering needs Vulkan and no display. One of: auto, Linux64,
    # OSXIntel64, CloudRendering.
    thor_platform: "auto"
    # The X display of the player, such as :0. Empty means DISPLAY.
    thor_display: ""
    # The player's rendering quality. One of: Very Low, Low, Medium, MediumCloseFitShadows, High,
    # Very High, Ultra.
    thor_quality: "Ultra"
    # How long AI2-THOR may take to find or download its player.
    thor_download_timeout_s: 1800.0
    # How long the player may take to start, or to load a scene.
    thor_start_timeout_s: 120.0
    # How long the player may take over one action before it counts as hung.
    thor_step_timeout_s: 30.0
    # The most pictures, poses and markers to publish in a second.
    monitor_rate_hz: 10.0
    # How long one cmd_vel message keeps the robot moving.
    cmd_vel_timeout_s: 0.5
    # How long another node may be silent during a task before it counts as lost.
    heartbeat_timeout_s: 5.0
