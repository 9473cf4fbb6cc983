// Ways to another process: a path, a child, or the parent. Children follow the convention of every binding.
#pragma once

#ifndef _WIN32
#include <spawn.h>
#include <unistd.h>
#endif

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "posting.hpp"

// Only Linux's headers declare it.
#if !defined(_WIN32) && !defined(__linux__)
extern "C" char** environ;
#endif

namespace niso {

// Are the static members of MessagePort, under the names that the other languages use.
inline PortServer listen(DomRef dom, std::string_view path, const ListenOptions& options = {}) { return MessagePort::listen(dom, path, options); }
inline MessagePort connect(DomRef dom, std::string_view path) { return MessagePort::connect(dom, path); }
// Waits that long at most for a server to appear.
inline MessagePort connect(DomRef dom, std::string_view path, std::chrono::milliseconds timeout) {
  return MessagePort::connect_within(dom, path, detail::clamp_milliseconds(timeout));
}

template <class Handler>
void Extension<PortServer>::on_port(Handler handler) const {
  static_cast<const PortServer&>(*this).set_onconnect([handler = std::move(handler)](const MessageEvent& event) mutable {
    for (auto& port : event.ports()) handler(std::move(port));
  });
}

#ifdef _WIN32

// Ports do not leave their process on Windows, so there is no spawn, and never a parent.
inline MessagePort parent_port(DomRef) { return {}; }

#else

// A process that the caller has to wait for, and the port to it, not yet started.
struct Child {
  pid_t pid;
  MessagePort port;
};

namespace detail {

inline constexpr char parent_fd_variable[] = "NISO_PARENT_FD";

// Returns an errno. The socket is closed on exec in every other child; duplicating it onto itself lifts that.
inline int spawn_with_socket(pid_t& pid, char** arguments, char** environment, int socket) noexcept {
  posix_spawn_file_actions_t actions;
  if (int error = posix_spawn_file_actions_init(&actions)) return error;
  int error = posix_spawn_file_actions_adddup2(&actions, socket, socket);
  if (!error) error = posix_spawnp(&pid, arguments[0], &actions, nullptr, arguments, environment);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

inline std::vector<char*> null_terminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  for (auto& string : strings) pointers.push_back(string.data());
  pointers.push_back(nullptr);
  return pointers;
}

inline std::vector<std::string> environment_naming(const std::string& socket) {
  const std::string prefix = std::string(parent_fd_variable) + "=";
  std::vector<std::string> entries{prefix + socket};
  for (char** entry = environ; entry && *entry; entry++)
    if (std::string_view(*entry).substr(0, prefix.size()) != prefix) entries.emplace_back(*entry);
  return entries;
}

}  // namespace detail

// Starts a program, found by PATH, with its arguments. The port's peer is the child's parent_port.
inline Child spawn(DomRef dom, std::vector<std::string> command) {
  if (command.empty()) throw Error(NISO_TYPE_ERROR, "the command is empty");
  for (const auto& word : command)
    if (word.find('\0') != std::string::npos) throw Error(NISO_TYPE_ERROR, "the command has a NUL in it");
  MessageChannel channel(dom);
  Child child{0, channel.port1()};
  const struct Socket {
    int fd;
    ~Socket() { ::close(fd); }
  } socket{channel.port2().to_fd()};
  auto environment = detail::environment_naming(MessagePort::describe_fd(dom, socket.fd, socket.fd));
  int error = detail::spawn_with_socket(child.pid, detail::null_terminated(command).data(), detail::null_terminated(environment).data(), socket.fd);
  if (!error) return child;
  int32_t status = error == ENOENT ? NISO_NOT_FOUND_ERROR : error == EACCES ? NISO_NOT_ALLOWED_ERROR : NISO_INVALID_STATE_ERROR;
  throw Error(status, "cannot start \"" + command[0] + "\": " + std::generic_category().message(error));
}

// The port, not yet started, to the process that spawned this one. It is empty if there is no such process, and
// after the first call. It changes the environment, so call it before starting threads that read that.
inline MessagePort parent_port(DomRef dom) {
  const char* variable = std::getenv(detail::parent_fd_variable);
  if (!variable) return {};
  MessagePort port = MessagePort::from_parent(dom, variable);
  ::unsetenv(detail::parent_fd_variable);
  return port;
}

#endif

}  // namespace niso
