#!/usr/bin/env bash
# The examples build and run against an installed copy that refers to neither the source nor the
# build tree, and CPack packs the same files.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

cmake --install "$build" --prefix "$work/first" >/dev/null
mv "$work/first" "$work/prefix"
if grep -rIF -e "$source_dir/" -e "$build/" "$work/prefix"; then exit 1; fi
cp -r "$source_dir/apps/examples" "$work/examples"

# Two files that include every header, in opposite orders, must link.
cd "$work/examples"
# A back end's headers come in only through the one that chooses it.
(cd ../prefix/include && find brink -name '*.hpp' ! -regex '.*/\(cpu\|cuda\|portable\|device\)/.*' -printf '#include <%p>\n') | sort >first.cpp
{ sort -r first.cpp && echo 'int main() {}'; } >second.cpp
cat >>CMakeLists.txt <<'CMAKE'
add_executable(core_only own_edges.cpp)
target_link_libraries(core_only PRIVATE brink::core)
add_executable(every_header first.cpp second.cpp)
target_link_libraries(every_header PRIVATE brink::cli)
CMAKE
build_project . -Dbrink_ROOT="$work/prefix" -DCMAKE_BUILD_TYPE=Release

run_example own_edges | grep -x 'from 1 round to 0 is 39 links'
run_example core_only | grep -x 'from 1 round to 0 is 39 links'
run_example check_widest_path | grep -x 'all runs agree'
run_example own_bfs "$source_dir/inputs/knight-moves.csv" --source a1 --json | grep '"reached":64'
run_example widest_path "$source_dir/inputs/pipes.csv" --source well --output "$work/widths.csv"
diff "$work/widths.csv" - <<'CSV'
vertex,width
farm,6
mill,4
pump,9
tower,7
town,6
well,
CSV
"$work/prefix/bin/brink" --version

cpack --config "$build/CPackSourceConfig.cmake" -B "$work/packages" >/dev/null
tar -tf "$work"/packages/*Source.tar.gz | grep -c 'framework/include/brink/brink.hpp'
if command -v dpkg-deb; then
  cpack --config "$build/CPackConfig.cmake" -B "$work/packages" >/dev/null
  dpkg-deb --contents "$work"/packages/*.deb | grep -E 'usr/bin/brink$'
fi
