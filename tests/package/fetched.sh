#!/usr/bin/env bash
# A project can take Brink with FetchContent from a git URL. This builds the last commit.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

if ! commit=$(git -C "$source_dir" rev-parse HEAD); then
  echo "skipped: this is not a git checkout"
  exit 77
fi
mkdir "$work/project"
cp "$source_dir/apps/examples/own_edges.cpp" "$work/project"
cat >"$work/project/CMakeLists.txt" <<CMAKE
cmake_minimum_required(VERSION 4.4)
project(user LANGUAGES CXX)
include(FetchContent)
FetchContent_Declare(brink GIT_REPOSITORY "file://$source_dir" GIT_TAG $commit)
FetchContent_MakeAvailable(brink)
add_executable(own_edges own_edges.cpp)
target_link_libraries(own_edges PRIVATE brink::brink)
CMAKE
build_project "$work/project" -DCMAKE_UNITY_BUILD=ON -DCMAKE_OPTIMIZE_DEPENDENCIES=ON
run_example own_edges | grep -x 'from 1 round to 0 is 39 links'
