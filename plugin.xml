<library path="src">
  <class name="Tasks" type="pyplanner_ros.rqt.plugin.TaskPlugin" base_class_type="rqt_gui_py::Plugin">
    <description>Sends a robot its tasks, and shows the plan, the verdict and the camera.</description>
    <qtgui>
      <group>
        <label>Robot Tools</label>
        <icon type="theme">folder</icon>
      </group>
      <label>PyPlanner</label>
      <icon type="theme">system-run</icon>
      <statustip>Send, watch, pause and cancel tasks.</statustip>
    </qtgui>
  </class>
</library>
