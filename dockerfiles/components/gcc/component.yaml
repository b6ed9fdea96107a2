description: The GNU C and C++ compilers, with make
order: 10
series: 1
aliases: [g++, gxx]
editor:
  extensions: ms-vscode.cpptools
  settings: {C_Cpp.default.compilerPath: /usr/local/bin/c++}

providers:
  distro:
    prefix: /usr
    serves:
      - {bases: debian:11, versions: [10.2.1, 9.3.0]}
      - {bases: debian:12, versions: [12.2.0, 11.3.0]}
      - {bases: debian:13, versions: [14.2.0, 13.3.0, 12.4.0]}
      - {bases: ubuntu:18.04, versions: [7.5.0, 8]}
      - {bases: ubuntu:20.04, versions: [9, 10, 8, 7.5.0]}
      - {bases: ubuntu:22.04, versions: [11.4, 12, 10, 9]}
      - {bases: ubuntu:24.04, versions: [13, 14, 12, 11, 10, 9]}
    dev:
      apt: ["g++-{{ version.major }}", make]
      programs:
        cc: /usr/bin/gcc-{{ version.major }}
        gcc: /usr/bin/gcc-{{ version.major }}
        c++: /usr/bin/g++-{{ version.major }}
        g++: /usr/bin/g++-{{ version.major }}
        cpp: /usr/bin/cpp-{{ version.major }}
        gcov: /usr/bin/gcov-{{ version.major }}
        gcc-ar: /usr/bin/gcc-ar-{{ version.major }}
        gcc-nm: /usr/bin/gcc-nm-{{ version.major }}
        gcc-ranlib: /usr/bin/gcc-ranlib-{{ version.major }}
    runtime:
      apt: libgomp1

  conda:
    own_sysroot: true
    serves:
      versions: [14.3.0, 14.2.0, 14.1.0, 13.4.0, 13.3.0, 13.2.0, 13.1.0, 12.4.0, 12.3.0, 12.2.0, 12.1.0,
                 11.4.0, 11.3.0, 11.2.0, 11.1.0, 10.4.0, 10.3.0, 9.5.0, 9.4.0, 9.3.0, 8.5.0, 8.4.0, 7.5.0,
                 15.2.0]
    conda:
      - gxx_impl_linux-{{ '64' if arch == 'amd64' else machine }}={{ version }}
      # The newest sysroot that the base can run, so that libraries built for this base link.
      - sysroot_linux-{{ '64' if arch == 'amd64' else machine }}<={{ base.glibc }}
      - libgomp
    dev:
      apt: make
      programs:
        cc: "{{ prefix }}/drivers/gcc"
        gcc: "{{ prefix }}/drivers/gcc"
        c++: "{{ prefix }}/drivers/g++"
        g++: "{{ prefix }}/drivers/g++"
        cpp: "{{ prefix }}/bin/{{ machine }}-conda-linux-gnu-cpp"
        gcov: "{{ prefix }}/bin/{{ machine }}-conda-linux-gnu-gcov"
        gcc-ar: "{{ prefix }}/bin/{{ machine }}-conda-linux-gnu-gcc-ar"
        gcc-nm: "{{ prefix }}/bin/{{ machine }}-conda-linux-gnu-gcc-nm"
        gcc-ranlib: "{{ prefix }}/bin/{{ machine }}-conda-linux-gnu-gcc-ranlib"
        ar: "{{ prefix }}/bin/{{ machine }}-conda-linux-gnu-ar"
        as: "{{ prefix }}/bin/{{ machine }}-conda-linux-gnu-as"
        c++filt: "{{ prefix }}/bin/{{ machine }}-conda-linux-gnu-c++filt"
        ld: "{{ prefix }}/bin/{{ machine }}-conda-linux-gnu-ld"
        nm: "{{ prefix }}/bin/{{ machine }}-conda-linux-gnu-nm"
        objcopy: "{{ prefix }}/bin/{{ machine }}-conda-linux-gnu-objcopy"
        objdump: "{{ prefix }}/bin/{{ machine }}-conda-linux-gnu-objdump"
        ranlib: "{{ prefix }}/bin/{{ machine }}-conda-linux-gnu-ranlib"
        readelf: "{{ prefix }}/bin/{{ machine }}-conda-linux-gnu-readelf"
        strip: "{{ prefix }}/bin/{{ machine }}-conda-linux-gnu-strip"
      libraries: "{{ prefix }}/lib"
    runtime:
      keep: "{{ prefix }}/lib/libgomp.so.*"
      libraries: "{{ prefix }}/lib"

dev:
  # The distribution's Python and Perl compile extensions with the names that they were built with.
  setup: for tool in gcc g++ gcc-ar; do ln -sf "$tool" "/usr/local/bin/{{ machine }}-linux-gnu-$tool"; done

runtime:
  prepare: g++ -pthread -fopenmp {{ checks }}/probe.cpp -o {{ built }}/probe

checks:
  - name: gcc-compiles
    run: |
      # Another component may take over cc and c++. It then names them in CC and CXX.
      if [ -z "${CC-}" ]; then defaults='cc c++'; fi
      for compiler in gcc g++ ${defaults-}; do expect_version {{ version }} "$($compiler -dumpfullversion)"; done
      env -u CXX make VPATH={{ checks }} CXXFLAGS='-pthread -fopenmp' probe
      expect_version {{ version }} "$(./probe)"
  - name: gcc-links-c-libraries
    run: |
      gcc -O2 -flto -c {{ checks }}/hypotenuse.c
      gcc-ar rcs libstatic.a hypotenuse.o
      {{ machine }}-linux-gnu-gcc -shared -fPIC {{ checks }}/hypotenuse.c -lm -o libshared.so
      g++ -O2 -flto -c {{ checks }}/triangle.cpp
      for library in static shared; do
        g++ -O2 -flto triangle.o -L. -l$library -Wl,-rpath,"$PWD" -o triangle
        test "$(./triangle)" = 5
      done
  - name: gcc-program-runs
    image: runtime
    run: expect_version {{ version }} "$({{ built }}/probe)"
