description: OpenJDK
order: 50
series: 1
aliases: [java, openjdk]
spellings:
  '1\.([5-9]|[1-9]\d)(\.0(_\d+)?)?': '\1'
  '8u\d+': '8'
editor: {extensions: vscjava.vscode-java-pack}

needs:
  - {component: gcc, at: [dev, run]}

providers:
  distro:
    prefix: /usr/lib/jvm/java-{{ version.major }}-openjdk-{{ arch }}
    serves:
      - {bases: debian:11, versions: [11, 17]}
      - {bases: debian:12, versions: 17}
      - {bases: debian:13, versions: 21}
      - {bases: ubuntu:18.04, versions: [11, 8]}
      - {bases: [ubuntu:20.04, ubuntu:22.04], versions: [11, 17, 8]}
      - {bases: ubuntu:24.04, versions: [21, 17, 11, 8]}
    dev:
      apt: openjdk-{{ version.major }}-jdk-headless
      env: &distro_home {JAVA_HOME: "{{ prefix }}"}
    runtime:
      apt: openjdk-{{ version.major }}-jre-headless
      env: *distro_home

  conda:
    serves: {versions: [17.*, 21.*, 11.*, 8.*]}
    conda: openjdk={{ version }}
    dev:
      env: &conda_home {JAVA_HOME: "{{ prefix }}{{ '/lib/jvm' if version > '8' }}"}
    runtime:
      keep: "{{ prefix }}"
      # What draws on a desktop, and what only a developer opens.
      drop:
        - "{{ prefix }}/**/lib@(awt_xawt|jawt|splashscreen|jsound*|glass*|gstreamer*|javafx*|jfx*|prism*|avplugin*|fxplugins).so"
        - "{{ prefix }}/**/@(src.zip|jmods|demo|sample|policytool|appletviewer)"
      external: [libjvm.so, libjava.so]  # the JVM loads these itself, by path
      env: *conda_home

dev:
  - programs:
      java: "{{ prefix }}/bin/java"
      javac: "{{ prefix }}/bin/javac"
      javadoc: "{{ prefix }}/bin/javadoc"
      javap: "{{ prefix }}/bin/javap"
      jar: "{{ prefix }}/bin/jar"
      jarsigner: "{{ prefix }}/bin/jarsigner"
      keytool: "{{ prefix }}/bin/keytool"
  - {when: "version < '10'", programs: {javah: "{{ prefix }}/bin/javah"}}

runtime:
  prepare: bash {{ checks }}/build.sh {{ built }}
  programs: {java: "{{ prefix }}/bin/java"}

checks:
  - name: jdk-jni-round-trip
    run: |
      bash {{ checks }}/build.sh .
      expect_version {{ version }} "$(java -Djava.library.path=. -cp . RoundTrip)"
  - name: jdk-signed-jar-runs
    run: |
      export JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1  # each tool ends before the second JIT would pay off
      bash {{ checks }}/build.sh .
      {{ 'rm RoundTrip.h && javah -cp . RoundTrip' if version < '10' }}
      grep Java_RoundTrip_twiceSuccessor RoundTrip.h
      jar cfe probe.jar RoundTrip RoundTrip.class
      keytool -genkeypair -keyalg EC -keystore keys -storepass throwaway -keypass throwaway -alias probe -dname CN=probe
      jarsigner -keystore keys -storepass throwaway probe.jar probe
      jarsigner -verify probe.jar | grep 'jar verified'
      java -Djava.library.path=. -jar probe.jar
  - name: jdk-program-runs
    image: runtime
    run: expect_version {{ version }} "$(java -Djava.library.path={{ built }} -cp {{ built }} RoundTrip)"
