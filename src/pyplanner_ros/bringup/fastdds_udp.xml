<?xml version="1.0" encoding="UTF-8"?>
<!--
  A process with this profile receives over UDP, also from its own machine. One that is killed while
  it receives through shared memory can leave its peers writing to a port that nobody reads any more.
  https://github.com/eProsima/Fast-DDS/issues/5053
-->
<profiles xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles">
  <participant profile_name="pyplanner_udp" is_default_profile="true">
    <rtps>
      <defaultUnicastLocatorList>
        <locator><udpv4/></locator>
      </defaultUnicastLocatorList>
    </rtps>
  </participant>
</profiles>
