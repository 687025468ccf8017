# colcon stops at the first package.xml, so the root package would hide src/pyplanner_msgs.
build:
  base-paths: [., src]
test:
  base-paths: [., src]
list:
  base-paths: [., src]
graph:
  base-paths: [., src]
info:
  base-paths: [., src]
