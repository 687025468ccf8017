cmake_minimum_required(VERSION 3.16)
project(pyplanner_msgs)

find_package(ament_cmake REQUIRED)
find_package(rosidl_default_generators REQUIRED)

set(dependencies
  action_msgs builtin_interfaces geometry_msgs sensor_msgs std_msgs unique_identifier_msgs)
foreach(dependency IN LISTS dependencies)
  find_package(${dependency} REQUIRED)
endforeach()

file(GLOB interfaces CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
  action/*.action msg/*.msg srv/*.srv)
rosidl_generate_interfaces(${PROJECT_NAME} ${interfaces} DEPENDENCIES ${dependencies})

ament_export_dependencies(rosidl_default_runtime)
ament_package()
