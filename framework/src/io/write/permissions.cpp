#include "io/write/permissions.hpp"

#include <linux/limits.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>

#include "io/write/paths.hpp"

namespace brink::io {
namespace {

/// The extended attributes in which Linux presents access control lists.
constexpr std::array<const char*, 2> access_list_names{"system.posix_acl_access",
                                                       "system.nfs4_acl"};

}  // namespace

std::optional<Permissions> Permissions::of(const std::string& path) {
  const auto status = status_of(path);
  if (!status || !S_ISREG(status->st_mode)) return std::nullopt;
  Permissions found{status->st_uid, status->st_gid, status->st_mode & 0777, {}};
  for (std::size_t i = 0; i < access_list_names.size(); ++i) {
    std::string& list = found.access_lists[i];
    list.resize(XATTR_SIZE_MAX);
    const ssize_t size = getxattr(path.c_str(), access_list_names[i], list.data(), list.size());
    list.resize(std::max<ssize_t>(size, 0));
  }
  return found;
}

bool Permissions::give_to(int descriptor) const {
  struct stat own{};
  if (fstat(descriptor, &own) != 0) return false;
  if (own.st_gid != group && fchown(descriptor, own.st_uid, group) != 0) return false;
  // The file may have inherited a list from its folder.
  fremovexattr(descriptor, access_list_names[0]);
  const auto give_list = [&](std::size_t i) {
    const std::string& list = access_lists[i];
    return list.empty() ||
           fsetxattr(descriptor, access_list_names[i], list.data(), list.size(), 0) == 0;
  };
  // Setting the mode limits a POSIX list, as it should, but may discard an NFSv4 list. A file
  // system without modes, such as FAT, shows the same one for all files.
  if (!give_list(0)) return false;
  if (fchmod(descriptor, mode) != 0 && (own.st_mode & 0777) != mode) return false;
  return give_list(1) && (own.st_uid == owner || fchown(descriptor, owner, group) == 0);
}

}  // namespace brink::io
