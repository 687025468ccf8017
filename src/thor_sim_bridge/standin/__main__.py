import sys

from thor_sim_bridge.standin.player import main

sys.exit(main())
