#include "app/process/process.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <sstream>

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

namespace warpglass {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds tickLength{20};

class Descriptor {
public:
    Descriptor() = default;
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { reset(); }

    int get() const { return number_; }
    void reset(int number = -1) {
        if (number_ >= 0) close(number_);
        number_ = number;
    }

private:
    int number_ = -1;
};

struct Channel {
    Descriptor parent, child;

    bool openFromChild() {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0) return false;
        parent.reset(ends[0]);
        child.reset(ends[1]);
        return true;
    }

    // A socket, because writing to a pipe that the child has closed would raise SIGPIPE here.
    bool openToChild() {
        int ends[2];
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return false;
        parent.reset(ends[0]);
        child.reset(ends[1]);
        return true;
    }
};

std::vector<std::string> environmentWith(const std::map<std::string, std::string>& changes) {
    std::vector<std::string> entries;
    for (char** entry = environ; *entry != nullptr; ++entry)
        if (!changes.contains(std::string(*entry, std::strcspn(*entry, "=")))) entries.emplace_back(*entry);
    for (const auto& [name, value] : changes) entries.push_back(name + "=" + value);
    return entries;
}

std::vector<char*> pointersTo(const std::vector<std::string>& words) {
    std::vector<char*> pointers;
    for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
    pointers.push_back(nullptr);
    return pointers;
}

class Child {
public:
    explicit Child(const ProcessRequest& request) : request_(request), unsent_(request.input) {}
    ~Child() { reap(); }

    /// Returns errno's value, or 0 once the program runs.
    int start(const std::string& program) {
        const auto environment = environmentWith(request_.environment);
        const auto arguments = pointersTo(request_.command);
        const auto variables = pointersTo(environment);
        Channel failure;
        if (!failure.openFromChild()) return errno;
        if (!request_.shareStreams && !(in_.openToChild() && out_.openFromChild() && err_.openFromChild()))
            return errno;

        id_ = fork();
        if (id_ < 0) return errno;
        if (id_ == 0) {
            if (prepareForkedChild()) execve(program.c_str(), arguments.data(), variables.data());
            const int cause = errno;
            _exit(write(failure.child.get(), &cause, sizeof cause) > 0 ? 127 : 126);
        }
        for (Channel* channel : {&failure, &in_, &out_, &err_}) channel->child.reset();
        // Wakes poll() the moment the child ends. Without it (Linux before 5.3) the next tick notices.
        ended_.reset(static_cast<int>(syscall(SYS_pidfd_open, id_, 0)));
        int cause = 0;
        while (read(failure.parent.get(), &cause, sizeof cause) < 0 && errno == EINTR) {
        }
        return cause;
    }

    ProcessResult finish(const std::stop_token& stop) {
        const auto deadline = Clock::now() + request_.timeout;
        auto nextTick = Clock::now() + tickLength;
        while (result_.ending == ProcessResult::Ending::Exited && !hasEnded()) {
            exchange(tickLength);
            const auto now = Clock::now();
            if (request_.onTick && now >= nextTick) {
                request_.onTick();
                nextTick = Clock::now() + tickLength;
            }
            if (request_.timeout.count() > 0 && now > deadline)
                result_.ending = ProcessResult::Ending::TimedOut;
            if (stop.stop_requested()) result_.ending = ProcessResult::Ending::Cancelled;
        }
        const int status = reap();
        // Bounded, because a daemon that left the group could keep the pipes full for ever.
        for (int round = 0; round < 64 && exchange({}); ++round) {
        }
        result_.status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
        if (WIFSIGNALED(status) && result_.ending == ProcessResult::Ending::Exited)
            result_.ending = ProcessResult::Ending::Signalled;
        return std::move(result_);
    }

private:
    // Other threads may hold locks at the fork, so this makes system calls only.
    bool prepareForkedChild() const {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        signal(SIGPIPE, SIG_DFL);
        if (!request_.workingDirectory.empty() && chdir(request_.workingDirectory.c_str()) != 0) return false;
        // A process outside the terminal's foreground group may not read from it.
        if (request_.shareStreams) return true;
        return setpgid(0, 0) == 0 && dup2(in_.child.get(), STDIN_FILENO) >= 0 &&
               dup2(out_.child.get(), STDOUT_FILENO) >= 0 && dup2(err_.child.get(), STDERR_FILENO) >= 0;
    }

    // Leaves the child unreaped, so that its id cannot be reused before its group is killed.
    bool hasEnded() const {
        siginfo_t info{};
        return waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
    }

    int reap() {
        if (id_ <= 0) return 0;
        kill(request_.shareStreams ? id_ : -id_, SIGKILL);
        int status = 0;
        while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
        }
        id_ = -1;
        ended_.reset();
        return status;
    }

    /// Waits for the streams and serves those that are ready. False if none was.
    bool exchange(std::chrono::milliseconds wait) {
        if (unsent_.empty()) in_.parent.reset();
        std::array<pollfd, 4> watched{{{in_.parent.get(), POLLOUT, 0},
                                       {out_.parent.get(), POLLIN, 0},
                                       {err_.parent.get(), POLLIN, 0},
                                       {ended_.get(), POLLIN, 0}}};
        if (poll(watched.data(), watched.size(), static_cast<int>(wait.count())) <= 0) return false;
        if (watched[0].revents != 0) sendInput();
        if (watched[1].revents != 0) receive(out_.parent, OutputStream::Out, result_.out);
        if (watched[2].revents != 0) receive(err_.parent, OutputStream::Err, result_.err);
        return true;
    }

    void sendInput() {
        const ssize_t sent =
            send(in_.parent.get(), unsent_.data(), unsent_.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent >= 0)
            unsent_.remove_prefix(sent);
        else if (errno != EAGAIN && errno != EINTR)
            unsent_ = {};
    }

    void receive(Descriptor& source, OutputStream stream, std::string& kept) {
        std::array<char, 65536> buffer;
        const ssize_t count = read(source.get(), buffer.data(), buffer.size());
        if (count == 0 || (count < 0 && errno != EINTR)) source.reset();
        if (count <= 0) return;
        const std::string_view piece(buffer.data(), count);
        const std::size_t room = request_.keptOutputBytes - kept.size();
        kept += piece.substr(0, room);
        result_.outputWasCut |= piece.size() > room;
        if (request_.onOutput) request_.onOutput(stream, piece);
    }

    const ProcessRequest& request_;
    std::string_view unsent_;
    Channel in_, out_, err_;
    Descriptor ended_;
    pid_t id_ = -1;
    ProcessResult result_;
};

}  // namespace

Result<ProcessResult> runProcess(const ProcessRequest& request, const std::stop_token& stop) {
    if (request.command.empty()) return fail("There is no program to start.");
    const std::string& name = request.command.front();
    const std::string program = name.find('/') == std::string::npos ? findOnPath(name) : name;
    Child child(request);
    if (const int cause = program.empty() ? ENOENT : child.start(program); cause != 0)
        return fail(name + " could not be started: " + std::strerror(cause) + ".");
    return child.finish(stop);
}

std::string findOnPath(std::string_view name) {
    const char* path = std::getenv("PATH");
    std::istringstream folders(path != nullptr ? path : "/usr/local/bin:/usr/bin:/bin");
    for (std::string folder; std::getline(folders, folder, ':');) {
        std::string candidate = folder + "/" + std::string(name);
        struct stat status {};
        // A relative entry would find programs in whichever folder a user's file came from.
        if (folder.starts_with('/') && stat(candidate.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
            access(candidate.c_str(), X_OK) == 0)
            return candidate;
    }
    return {};
}

std::string ownExecutablePath() {
    std::array<char, 4096> path{};
    const ssize_t length = readlink("/proc/self/exe", path.data(), path.size());
    return length > 0 ? std::string(path.data(), length) : std::string();
}

}  // namespace warpglass
