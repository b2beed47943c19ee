// opengl_view FOLDER OUT.png SIZE FOV X Y Z uploads a folder's six PNG faces to OpenGL as they are, and draws the view
// towards (X, Y, Z) by sampling the cubemap with world directions.
#include <GL/osmesa.h>
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
#include <glm/glm.hpp>

#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

namespace {

bool upload_faces(const std::string& folder) {
  GLenum target = GL_TEXTURE_CUBE_MAP_POSITIVE_X;
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  for (const char* name : {"px", "nx", "py", "ny", "pz", "nz"}) {
    int width = 0, height = 0;
    stbi_uc* texels = stbi_load((folder + '/' + name + ".png").c_str(), &width, &height, nullptr, 3);
    if (texels == nullptr) return false;
    glTexImage2D(target++, 0, GL_RGB8, width, height, 0, GL_RGB, GL_UNSIGNED_BYTE, texels);
    stbi_image_free(texels);
  }
  glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
  glEnable(GL_TEXTURE_CUBE_MAP);
  return true;
}

void draw_view(const glm::vec3& forward, float fov) {
  const glm::vec3 right = glm::normalize(glm::cross(forward, {0, 1, 0})), up = glm::cross(right, forward);
  glBegin(GL_QUADS);
  for (const glm::vec2 corner : {glm::vec2(-1, -1), glm::vec2(1, -1), glm::vec2(1, 1), glm::vec2(-1, 1)}) {
    const glm::vec3 direction = forward + (right * corner.x + up * corner.y) * glm::tan(glm::radians(fov) / 2);
    glTexCoord3f(direction.x, direction.y, direction.z);
    glVertex2f(corner.x, corner.y);
  }
  glEnd();
  glFinish();
}

}  // namespace

int main(int count, char** words) {
  if (count != 8) return 2;
  const int size = std::stoi(words[3]);
  std::vector<std::uint32_t> pixels(std::size_t{1} * size * size);
  OSMesaContext context = OSMesaCreateContext(OSMESA_RGBA, nullptr);
  if (OSMesaMakeCurrent(context, pixels.data(), GL_UNSIGNED_BYTE, size, size) == GL_FALSE || !upload_faces(words[1])) {
    std::cerr << "cannot start OpenGL, or read the faces\n";
    return 2;
  }
  OSMesaPixelStore(OSMESA_Y_UP, 0);
  draw_view(glm::normalize(glm::vec3(std::stof(words[5]), std::stof(words[6]), std::stof(words[7]))),
            std::stof(words[4]));
  return glGetError() == GL_NO_ERROR && stbi_write_png(words[2], size, size, 4, pixels.data(), 0) != 0 ? 0 : 2;
}
