<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="steplab" version="1"
    xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
    xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="steplab-course">
    <organization identifier="steplab-course">
      <title>Why simulations blow up</title>
      <item identifier="steplab-item" identifierref="steplab-lesson">
        <title>Why simulations blow up</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="steplab-lesson" type="webcontent" adlcp:scormtype="sco" href="index.html">
      <!-- files -->
    </resource>
  </resources>
</manifest>
