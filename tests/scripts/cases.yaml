# For each script, commands that make it do its job and compare the result. They run with `bash -e` in an empty
# folder, where /factory has the scripts, /components the components, and `fails` expects an error with some words.
# The container has no network, so the archives lie in it.
add-dev-user: |
  userdel dev
  useradd --uid 1000 --create-home ubuntu
  /factory/add-dev-user
  test "$(id -nu 1000)" = dev
apt-download: |
  mkdir /etc/apt/keyrings # Debian 12, on which this script runs in a build, has it
  python -m http.server --bind 127.0.0.1 --directory /repository 8000 >/dev/null 2>&1 &
  curl --silent --retry 20 --retry-delay 1 --retry-connrefused --output listing http://127.0.0.1:8000
  /factory/apt-download vendor http://127.0.0.1:8000/vendor 3bf863cc.pub "$PWD/debs" cuda-nvcc-11-1
  test -f debs/cuda-nvcc-11-1_*.deb
apt-install: |
  echo 'deb [trusted=yes] file:/repository/vendor /' >/etc/apt/sources.list
  /factory/apt-install libcublas-dev-11-1
  dpkg --status libcublas-dev-11-1 | grep 'install ok'
apt-locked: |
  echo 'deb [trusted=yes] copy:/repository/vendor /' >/etc/apt/sources.list
  cp /factory/apt-locked /apt-locked
  for name in libcudnn8 libcudnn8-dev cuda-drivers; do
    sum=$(sha256sum </repository/vendor/$name.deb | cut -c -64)
    echo "$name:all=1-1+cuda11.1 sha256:$sum vendor 20200101T000000Z $name.deb"
  done >/apt-pins
  /factory/online apt-get install -y libcudnn8-dev/stable
  dpkg --status libcudnn8 | grep 'install ok'
  fails 'not installed' dpkg --status cuda-drivers
  fails 'apt saw only the locked packages' /factory/online apt-get install -y libcublas-dev-11-1
  # The archive loses a file, which the snapshot of six hours later has.
  sed -i 's/ cuda-drivers.deb/ old.deb/' /apt-pins
  fails '^  cuda-drivers:all=1-1+cuda11.1$' /factory/online apt-get install -y
  chmod 755 .
  install -D /repository/vendor/cuda-drivers.deb vendor/20200101T060000Z/old.deb
  FACTORY_APT_SNAPSHOT="copy:$PWD/{archive}/{time}" /factory/online apt-get install -y
  dpkg --status cuda-drivers | grep 'install ok'
apt-solve: |
  echo 'deb [trusted=yes] copy:/repository/vendor /' >/etc/apt/sources.list
  /factory/apt-solve update arm64 >said
  grep -x 'time 20200101T000000Z' said
  grep -x 'archive vendor copy:/repository/vendor' said
  /factory/apt-solve base libcudnn8 | grep "SHA256:$(sha256sum </repository/vendor/libcudnn8.deb | cut -c -64)"
  test "$(/factory/apt-solve install libcudnn8-dev | cut -d ' ' -f 2)" = libcudnn8-dev_1-1+cuda11.1_all.deb
  fails 'Depends: make' /factory/apt-solve install cuda-minimal-build-11-1
  echo 'deb http://security.ubuntu.example.com/ubuntu/ bionic main' >/etc/apt/sources.list
  /factory/apt-solve move http://ports.example.com/ubuntu-ports
  grep -x 'deb http://ports.example.com/ubuntu-ports bionic main' /etc/apt/sources.list
apt-source: |
  # This archive lists a .dsc, and does not have it.
  mkdir archive tree && echo upstream >tree/README && tar -czf archive/probe_1.orig.tar.gz tree
  sum=$(sha256sum <archive/probe_1.orig.tar.gz | cut -c -64) size=$(stat -c %s archive/probe_1.orig.tar.gz)
  printf '%s\n' 'Package: probe' 'Version: 1-1' 'Binary: probe' 'Directory: .' 'Checksums-Sha256:' \
    " $sum 5 probe_1-1.dsc" " $sum $size probe_1.orig.tar.gz" >archive/Sources
  touch archive/Packages
  echo "deb [trusted=yes] copy:$PWD/archive /" >/etc/apt/sources.list
  /factory/apt-source probe "$PWD/download"
  test "$(tar -xOf download tree/README)" = upstream
apt-unpack: |
  # A release `old` for arm64, in which one package depends on another and has an absolute link.
  lists=archive/dists/old/main/binary-arm64
  mkdir -p $lists {one,two}/{DEBIAN,lib} && echo content >two/lib/file && ln -s /lib/file one/lib/link
  for name in one two; do
    printf '%s\n' "Package: $name" 'Version: 1' 'Architecture: arm64' 'Maintainer: none' 'Description: probe' >$name/DEBIAN/control
    if [ $name = one ]; then echo 'Depends: two' >>one/DEBIAN/control; fi
    dpkg-deb --build $name archive/$name.deb
    { cat $name/DEBIAN/control; printf '%s\n' "Filename: $name.deb" "Size: $(stat -c %s archive/$name.deb)" \
      "SHA256: $(sha256sum <archive/$name.deb | cut -c -64)" ''; } >>$lists/Packages
  done
  printf '%s\n' 'Acquire::AllowInsecureRepositories true;' 'APT::Get::AllowUnauthenticated true;' >/etc/apt/apt.conf.d/unsigned
  echo "deb copy:$PWD/archive bullseye main" | tee before >/etc/apt/sources.list
  /factory/apt-unpack old arm64 "$PWD/root" one
  test "$(cat root/lib/link)" = content
  cmp before /etc/apt/sources.list
  test ! -e /lib/file
cmake-configure: |
  mkdir source && echo 'project(probe NONE)
  message("the greeting is ${GREETING}")' >source/CMakeLists.txt
  /factory/cmake-configure "$PWD/source" one -DGREETING=hello | grep 'the greeting is hello'
  fails 'no such CMake setting: ABSENT' /factory/cmake-configure "$PWD/source" two -DABSENT=1
  MAY_IGNORE=ABSENT /factory/cmake-configure "$PWD/source" three -DABSENT=1
cmake-used: |
  printf '  Manually-specified variables were not used by the project:\n\n    ONE\n    TWO\n\n-- Done\n' >log
  /factory/cmake-used log THREE
  fails 'setting: TWO$' /factory/cmake-used log TWO THREE
collect: |
  mkdir -p /opt/probe/build/lib/deep '/opt/probe/a b'
  touch /opt/probe/build/{libtvm,libtvm_runtime,lib/libtvm_ffi,lib/deep/libtvm_ffi}.so '/opt/probe/a b/file'
  /factory/collect probe '/opt/probe/build/**/libtvm_@(runtime*|ffi).so' '/opt/probe/a b'
  collected() { find /runtime/probe -type f -printf '%f\n' | sort | xargs; }
  test "$(collected)" = 'file libtvm_ffi.so libtvm_ffi.so libtvm_runtime.so'
  /factory/collect --drop '/opt/probe/**/libtvm_ffi.so' '/opt/probe/absent*'
  test "$(collected)" = 'file libtvm_runtime.so'
  fails 'matches nothing' /factory/collect probe /opt/probe/absent
  mkdir -p /opt/factory/built/probe && touch /opt/factory/built/probe/program
  /factory/collect probe /opt/factory/built/probe
  test "$(find /runtime -name program)" = /runtime/per-compiler/opt/factory/built/probe/program
conda-install: |
  # The solver needs the network, so a stand-in gives its answer for a channel that is down.
  printf '#!/bin/sh\nexit 69\n' >python && chmod +x python
  PATH=$PWD:$PATH fails 'unreachable: the conda-forge channel' /factory/conda-install /opt/probe 2.27 zlib
expose: |
  mkdir -p /opt/probe/lib && printf '#!/bin/sh\necho "$0 $1"\n' >'/opt/probe/a tool' && chmod +x '/opt/probe/a tool'
  /factory/expose probe 'tool=/opt/probe/a tool' /opt/probe/lib
  test "$(tool 'x y')" = '/opt/probe/a tool x y'
  grep -x /opt/probe/lib /etc/ld.so.conf.d/zz-factory-probe.conf
  fails 'which is not there' /factory/expose probe tool=/absent
fetch: |
  echo note >note
  /factory/fetch note "file://$PWD/note" copy "sha256:$(sha256sum <note | cut -c -64)"
  cmp note copy
fetch-git: |
  git init -q origin && echo one >origin/file && git -C origin add file
  git -C origin -c user.name=test -c user.email=test@example.com commit -qm One
  /factory/fetch-git probe "$PWD/origin" HEAD "$PWD/copy"
  test "$(ls -A copy)" = file
fetch-sdist: |
  cp -r /components/python/checks/extension twice-1 && tar -czf twice-1.tar.gz twice-1
  PIP_NO_INDEX=1 PIP_FIND_LINKS=$PWD /factory/fetch-sdist twice==1 download ''
  cmp download twice-1.tar.gz
jobs: |
  test "$(/factory/jobs 1)" = "$(nproc)"
  test "$(/factory/jobs 99999999)" = 1
  test "$(FACTORY_JOBS=7 /factory/jobs 1)" = 7
online: |
  echo 'deb [trusted=yes] file:/repository/vendor /' >/etc/apt/sources.list
  /factory/online apt-get install -y --no-install-recommends libcublas-dev-11-1
  dpkg --status libcublas-dev-11-1 | grep 'install ok'
  test -z "$(ls /var/lib/apt/lists)"
  test -z "$(ls /var/log/apt)"
  test ! -e /var/log/dpkg.log
  test -z "$(find /var/cache -path '/var/cache/factory/apt/*')"
  fails 'Unable to locate package absent' /factory/online apt-get install -y absent
  # Kept lists are renewed when they lack a package, and what a step installed before needs no archive.
  ln -s /bin/true /usr/local/bin/mountpoint
  mkdir -p /var/cache/factory/apt && cp -r /repository/vendor archive && chmod 755 .
  rm archive/InRelease && mv archive/Packages whole && sed '/^Package: libcudnn8-dev$/,/^$/d' whole >archive/Packages
  echo "deb [trusted=yes] copy:$PWD/archive /" >/etc/apt/sources.list
  /factory/online apt-get install -y cuda-drivers
  mv whole archive/Packages
  /factory/online apt-get install -y libcudnn8-dev | tee log
  grep "Trying again" log
  rm -r archive /var/cache/factory/apt/lists
  /factory/online apt-get install -y libcudnn8
  test ! -e /var/cache/factory/apt/lists
  apt-mark showmanual | grep -x libcudnn8
  fails 'absent:i386' /factory/online apt-get install -y absent:i386
  dpkg --print-foreign-architectures | grep -x i386
  cp -r /components/python/checks/extension source
  /factory/online pip install --no-index ./source
  /factory/online "$(command -v python)" -m pip show twice
  PYTHON=echo /factory/online pip list | grep -x -e '-m pip list'
  mkdir /factory/site && echo 'export PROBE=set' >/factory/site/env
  test "$(/factory/online printenv PROBE)" = set
pin: |
  git init -q origin
  commit() { git -C origin -c user.name=test -c user.email=test@example.com "$@"; }
  commit commit -qm One --allow-empty && commit tag -am One v1
  test "$(/factory/pin git "$PWD/origin" v1)" = "commit:$(git -C origin rev-parse HEAD)"
  fails 'no such branch or tag' /factory/pin git "$PWD/origin" v2
pip: |
  cp -r /components/python/checks/extension source
  /factory/pip install --no-index ./source
  python -c 'import twice'
require: |
  touch here
  /factory/require probe . here
  fails 'lacks one two' /factory/require probe . one here two
site.sh: |
  . /factory/site.sh
  FACTORY_MIRRORS='https://example.com/a=https://mirror.example.com/b'
  test "$(mirrored https://example.com/a/file)" = https://mirror.example.com/b/file
  test "$(mirrored https://example.com/c)" = https://example.com/c
step: |
  fails '^last words$' /factory/step bash -c 'seq -f %0100.0f 2000; echo last words; false'
  grep 'lines were left out' output
strict: |
  mkdir source && echo 'project(probe NONE)
  message("the greeting is ${GREETING}")' >source/CMakeLists.txt
  /factory/strict cmake -S "$PWD/source" -B one -DGREETING=hello | grep 'the greeting is hello'
  grep 'CXX_COMPILER_LAUNCHER.*=ccache' one/CMakeCache.txt
  fails 'no such CMake setting: ABSENT' /factory/strict cmake -S "$PWD/source" -B two -DABSENT=1
  fails 'takes .cmake -S SOURCE -B BUILD' /factory/strict cmake source
unpack: |
  mkdir top && touch top/.hidden && tar -czf archive top
  /factory/unpack archive tree
  test -f tree/.hidden
verify: |
  echo text >file
  /factory/verify file "sha1:$(sha1sum <file | cut -c -40)"
  fails 'but should have sha256:0' /factory/verify file sha256:0
factory-check: |
  test "$(factory-check base-release 2>/dev/null | cut -f 1,4)" = $'passed\tbase-release'
  fails 'there is no check absent' factory-check absent
missing-libraries: |
  echo 'int gone(void) { return 0; }' | gcc -shared -x c - -o libgone.so
  echo 'int gone(void); int main(void) { return gone(); }' | gcc -x c - -L. -lgone -o program
  fails 'libgone.so => not found' bash /programs/missing-libraries '' program
  bash /programs/missing-libraries libgone.so program
app-libraries: |
  mkdir -p /opt/app/bin /opt/vendor
  fails 'installed nothing' bash /programs/app-libraries collect /opt/app /needs
  echo 'int one(void) { return 1; }' | cc -shared -fPIC -x c - -o /opt/vendor/libone.so
  echo 'int two(void) { return 2; }' | cc -shared -fPIC -x c - -o libtwo.so
  echo 'int one(void), two(void); int main(void) { return one() + two() - 3; }' >main.c
  cc main.c -o /opt/app/bin/sum -L/opt/vendor -L. -lone -ltwo "-Wl,-rpath,/opt/vendor:$PWD"
  bash /programs/app-libraries collect /opt/app /needs
  grep -x libc6 /needs/packages
  rm -r /opt/vendor libtwo.so
  fails libone.so /opt/app/bin/sum
  bash /programs/app-libraries install /needs
  bash /programs/app-libraries expose /opt/app
  /opt/app/bin/sum
can-start: |
  mkdir bin && printf '#!/usr/bin/env sh\n' >bin/good && chmod +x bin/good && touch bin/data
  bash /programs/can-start "$PWD/bin" ls | grep -x '2 programs examined, 0 cannot start'
  fails 'absent is not in the image' bash /programs/can-start "$PWD/bin" absent
  printf '#!/usr/bin/env ruby\n' >bin/good
  fails 'needs the interpreter ruby' bash /programs/can-start "$PWD/bin"
